#include "store/database.h"
#include "common/text.h"
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

enum {
    BUSY_WAIT_MS = 5000,
    COPY_STEP_PAGES = 4096,
};

static sqlite3 *connect_to(const char *name, int flags, Error *error)
{
    sqlite3 *db;
    if (sqlite3_open_v2(name, &db, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        database_fail(db, error);
        sqlite3_close(db);
        return NULL;
    }
    sqlite3_busy_timeout(db, BUSY_WAIT_MS);
    /* A save may come from a stranger. */
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    /* Or a mistyped "column" would pass as a string. */
    sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_exec(db, "PRAGMA cell_size_check = ON", NULL, NULL, NULL);
    return db;
}

sqlite3 *database_open(const char *path, int flags, Error *error)
{
    /* Or SQLite would read meaning into names such as ":memory:" and "file:x". */
    char *plain = text_format("%s%s", *path == '/' ? "" : "./", path);
    sqlite3 *db = connect_to(plain, flags, error);
    free(plain);
    return db;
}

sqlite3 *database_open_alone(const char *path, Error *error)
{
    Text uri = {0};
    text_append(&uri, "file:%s", *path == '/' ? "" : "./");
    for (const char *byte = path; *byte; byte++)
        text_append(&uri, "%%%02X", (unsigned char)*byte);
    text_append(&uri, "?immutable=1");
    sqlite3 *db = connect_to(uri.items, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, error);
    vec_free(&uri);
    return db;
}

sqlite3 *database_open_temporary(Error *error)
{
    return connect_to("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
}

bool database_set_journal(sqlite3 *db, const char *mode, Error *error)
{
    /* A mode that cannot be had is no error to SQLite: it answers with the old one. */
    char *sql = text_format("PRAGMA journal_mode = %s", mode), *now = NULL;
    bool ok = database_run(db, error, "PRAGMA synchronous = FULL") &&
              database_text(db, sql, &now, error) &&
              ((now && strcmp(now, mode) == 0) ||
               error_set(error, "SQLite cannot use the journal mode %s there", mode));
    free(now);
    free(sql);
    return ok;
}

bool database_fail(sqlite3 *db, Error *error)
{
    int code = sqlite3_errcode(db), system = sqlite3_system_errno(db);
    if (code == SQLITE_BUSY)
        return error_set(error, "another program, such as sqlite3, has it locked");
    if (sqlite3_extended_errcode(db) == SQLITE_READONLY_ROLLBACK)
        return error_set(error, "another program died while writing to it; "
                                "`borough run --ticks 0` takes that write back");
    if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && system)
        return error_set(error, "%s (%s)", sqlite3_errmsg(db), strerror(system));
    return error_set(error, "%s", sqlite3_errmsg(db));
}

bool database_is_out_of_reach(sqlite3 *db)
{
    switch (sqlite3_errcode(db)) {
    case SQLITE_BUSY:
    case SQLITE_CANTOPEN:
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_NOMEM:
    case SQLITE_PERM:
    case SQLITE_PROTOCOL:
    case SQLITE_READONLY:
        return true;
    default:
        return false;
    }
}

bool database_run(sqlite3 *db, Error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *sql = sqlite3_vmprintf(format, args);
    va_end(args);
    bool ok = sql && sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
    sqlite3_free(sql);
    return ok || database_fail(db, error);
}

sqlite3_stmt *database_prepare(sqlite3 *db, const char *sql, Error *error)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK)
        database_fail(db, error);
    return statement;
}

bool database_step(sqlite3_stmt *statement, Error *error)
{
    bool ok = sqlite3_step(statement) == SQLITE_DONE ||
              database_fail(sqlite3_db_handle(statement), error);
    sqlite3_reset(statement);
    return ok;
}

const char *database_column_text(sqlite3_stmt *select, int column)
{
    const char *text = (const char *)sqlite3_column_text(select, column);
    return text ? text : "";
}

/* A statement that writes commits only when it ends, which may fail after it has given a row. */
static bool finish(sqlite3_stmt *statement, int status, Error *error)
{
    sqlite3 *db = sqlite3_db_handle(statement);
    bool ended = sqlite3_finalize(statement) == SQLITE_OK;
    return (ended && (status == SQLITE_ROW || status == SQLITE_DONE)) || database_fail(db, error);
}

bool database_int(sqlite3 *db, const char *sql, sqlite3_int64 *value, Error *error)
{
    *value = 0;
    sqlite3_stmt *statement = database_prepare(db, sql, error);
    if (!statement)
        return false;
    int status = sqlite3_step(statement);
    if (status == SQLITE_ROW)
        *value = sqlite3_column_int64(statement, 0);
    return finish(statement, status, error);
}

bool database_text(sqlite3 *db, const char *sql, char **value, Error *error)
{
    *value = NULL;
    sqlite3_stmt *statement = database_prepare(db, sql, error);
    if (!statement)
        return false;
    int status = sqlite3_step(statement);
    if (status == SQLITE_ROW && sqlite3_column_text(statement, 0))
        *value = text_format("%s", (const char *)sqlite3_column_text(statement, 0));
    return finish(statement, status, error);
}

bool database_end(sqlite3 *db, bool ok, Error *error)
{
    ok = ok && database_run(db, error, "COMMIT");
    /* Some failures roll back by themselves. */
    if (!ok && !sqlite3_get_autocommit(db))
        sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    return ok;
}

bool database_end_copy(sqlite3_backup *copy, int status, Error *error)
{
    /* Finishing succeeds also when the copy was abandoned, or found a lock. */
    sqlite3_backup_finish(copy);
    return status == SQLITE_DONE ||
           error_set(error, "%s",
                     status == SQLITE_OK ? "it was called off" : sqlite3_errstr(status));
}

bool database_copy(sqlite3 *to, sqlite3 *from, const atomic_bool *unwanted, Error *error)
{
    sqlite3_backup *copy = sqlite3_backup_init(to, "main", from, "main");
    int status = copy ? SQLITE_OK : sqlite3_errcode(to);
    while (status == SQLITE_OK && !(unwanted && *unwanted))
        status = sqlite3_backup_step(copy, COPY_STEP_PAGES);
    return database_end_copy(copy, status, error);
}

bool database_is_sound(sqlite3 *db, Error *error)
{
    char *verdict;
    bool ok = database_text(db, "PRAGMA quick_check(1)", &verdict, error) &&
              ((verdict && strcmp(verdict, "ok") == 0) ||
               error_set(error, "SQLite's integrity check fails"));
    free(verdict);
    return ok;
}

bool database_is_in_place(sqlite3 *db, Error *error)
{
    int moved = 0;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return !moved || error_set(error, "the file has been moved or deleted; put it back");
}

void database_remove(const char *path)
{
    static const char *const suffixes[] = {"", SIDE_FILE_SUFFIXES};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char *name = text_format("%s%s", path, suffixes[i]);
        unlink(name);
        free(name);
    }
}

void folder_sync(const char *path)
{
    char *copy = text_format("%s", path);
    int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(copy);
}

char *name_beside(const char *path, const char *suffix)
{
    char *real = realpath(path, NULL);
    char *name = text_format("%s%s", real ? real : path, suffix);
    free(real);
    return name;
}

char *aside_name(const char *path)
{
    for (unsigned number = 1;; number++) {
        char *name = text_format("%s.aside-%u", path, number);
        if (access(name, F_OK) != 0)
            return name;
        free(name);
    }
}

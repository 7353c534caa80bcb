#include "store/database.h"
#include "common/text.h"
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

enum {
    BUSY_WAIT_MS = 5000
};

sqlite3 *database_open(const char *path, int flags, Error *error)
{
    /* Or SQLite would read meaning into names such as ":memory:" and "file:x". */
    char *plain = text_format("%s%s", *path == '/' ? "" : "./", path);
    sqlite3 *db;
    int status = sqlite3_open_v2(plain, &db, flags | SQLITE_OPEN_NOMUTEX, NULL);
    free(plain);
    if (status != SQLITE_OK) {
        database_fail(db, error);
        sqlite3_close(db);
        return NULL;
    }
    sqlite3_busy_timeout(db, BUSY_WAIT_MS);
    /* A save may come from a stranger. */
    sqlite3_db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return db;
}

bool database_fail(sqlite3 *db, Error *error)
{
    int code = sqlite3_errcode(db), system = sqlite3_system_errno(db);
    if (code == SQLITE_BUSY)
        return error_set(error, "another program, such as sqlite3, has it locked");
    if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && system)
        return error_set(error, "%s (%s)", sqlite3_errmsg(db), strerror(system));
    return error_set(error, "%s", sqlite3_errmsg(db));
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

bool database_int(sqlite3 *db, const char *sql, sqlite3_int64 *value, Error *error)
{
    *value = 0;
    sqlite3_stmt *statement = database_prepare(db, sql, error);
    if (!statement)
        return false;
    int status = sqlite3_step(statement);
    if (status == SQLITE_ROW)
        *value = sqlite3_column_int64(statement, 0);
    bool ok = status == SQLITE_ROW || status == SQLITE_DONE || database_fail(db, error);
    sqlite3_finalize(statement);
    return ok;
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
    bool ok = status == SQLITE_ROW || status == SQLITE_DONE || database_fail(db, error);
    sqlite3_finalize(statement);
    return ok;
}

bool database_end(sqlite3 *db, bool ok, Error *error)
{
    ok = ok && database_run(db, error, "COMMIT");
    /* Some failures roll back by themselves. */
    if (!ok && !sqlite3_get_autocommit(db))
        sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    return ok;
}

bool database_is_in_place(sqlite3 *db, Error *error)
{
    int moved = 0;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return !moved || error_set(error, "the file has been moved or deleted; put it back");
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

/* A journal that a crash has left. */
#include "schema/migrations.h"
#include "store/draft.h"
#include "store/journal_file.h"
#include "store/rows.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

char *journal_path(const Save *save)
{
    return name_beside(save_path(save), JOURNAL_SUFFIX);
}

bool journal_exists(const Save *save)
{
    char *path = journal_path(save);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

static bool repeat_change(sqlite3_stmt *select, int format, World *world, Error *error)
{
    AccessChange change = {
        .revision = sqlite3_column_int64(select, 0),
        .table = (const char *)sqlite3_column_text(select, 1),
        .id = (Id)sqlite3_column_int64(select, 2),
        .image = (char *)sqlite3_column_text(select, 3),
    };
    size_t size = (size_t)sqlite3_column_bytes(select, 3);
    char *converted = NULL;
    if (format == 1 && change.table && size > 0) {
        converted = access_image_from_format_1(change.table, (uint8_t *)change.image, size);
        change.image = converted ? converted : "damaged";
    }
    bool ok = access_change_repeat(world, &change, error);
    free(converted);
    return ok;
}

bool journal_repeat_access(sqlite3 *db, int format, World *world, Error *error)
{
    sqlite3_stmt *select = database_prepare(
        db, "SELECT * FROM access_change WHERE revision > ? ORDER BY revision", error);
    bool ok = select && sqlite3_bind_int64(select, 1, access_revision(world)) == SQLITE_OK;
    for (int status; ok && (status = sqlite3_step(select)) != SQLITE_DONE;)
        ok = status == SQLITE_ROW ? repeat_change(select, format, world, error)
                                  : database_fail(db, error);
    sqlite3_finalize(select);
    return ok;
}

/* Closing it changes nothing on disk. */
static sqlite3 *connect_to(const char *path, Error *error)
{
    sqlite3 *db = database_open(path, SQLITE_OPEN_READWRITE, error);
    if (db) {
        sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        sqlite3_exec(db, JOURNAL_EXCLUSIVE, NULL, NULL, NULL);
    }
    return db;
}

static JournalReading read_if_ours(sqlite3 *db, const Save *save, Id after, CommandReader *reader,
                                   void *context, World *access_to, Error *error)
{
    sqlite3_int64 tables, format = 0, ours = 0;
    bool ok = database_int(db, "SELECT count(*) FROM sqlite_schema", &tables, error);
    if (ok && tables == 0)
        return JOURNAL_READ; /* The server died while making it. */

    char *sql =
        text_format("SELECT 1 FROM snapshot WHERE token = %lld", (long long)save_token(save));
    ok = ok && database_int(db, "PRAGMA user_version", &format, error) &&
         database_int(db, sql, &ours, error);
    free(sql);
    if (ok && ours && format > SAVE_FORMAT_VERSION) {
        error_set(error,
                  "it is from a newer version of Borough (format %lld; this one reads %d); "
                  "upgrade to open it",
                  format, SAVE_FORMAT_VERSION);
        return JOURNAL_FAILED;
    }
    /* Format 1 gave its journals no number. */
    ok = ok && (ours || error_set(error, "it belongs to another copy of the save")) &&
         commands_read(db, after, reader, context, error) &&
         (!access_to || journal_repeat_access(db, format ? (int)format : 1, access_to, error));
    return ok ? JOURNAL_READ : database_is_out_of_reach(db) ? JOURNAL_FAILED : JOURNAL_FOREIGN;
}

JournalReading journal_read(const Save *save, Id after, CommandReader *reader, void *context,
                            World *access_to, Error *error)
{
    if (!journal_exists(save))
        return JOURNAL_READ;
    char *path = journal_path(save);
    sqlite3 *db = connect_to(path, error);
    JournalReading reading =
        db ? read_if_ours(db, save, after, reader, context, access_to, error) : JOURNAL_FAILED;
    if (reading != JOURNAL_READ)
        error_context(error, "cannot use the journal %s", path);
    sqlite3_close(db);
    free(path);
    return reading;
}

bool journal_copy(const Save *save, const char *backup, Error *error)
{
    if (!journal_exists(save))
        return true;
    char *path = journal_path(save), *copy = text_format("%s" JOURNAL_SUFFIX, backup);
    database_remove(copy);
    sqlite3 *db = connect_to(path, error);
    bool ok = db && draft_publish_copy(copy, 0600, db, error);
    sqlite3_close(db);
    free(copy);
    free(path);
    return ok;
}

char *journal_set_aside(const Save *save, Error *error)
{
    char *path = journal_path(save), *aside = aside_name(path);
    char *wal = text_format("%s-wal", path), *aside_wal = text_format("%s-wal", aside);
    if ((rename(wal, aside_wal) != 0 && errno != ENOENT) || rename(path, aside) != 0) {
        error_set(error, "cannot set the journal %s aside: %s", path, strerror(errno));
        free(aside);
        aside = NULL;
    }
    folder_sync(path);
    free(aside_wal);
    free(wal);
    free(path);
    return aside;
}

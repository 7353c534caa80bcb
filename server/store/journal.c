#include "store/journal.h"
#include "store/rows.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* With an exclusive lock, WAL mode needs no third file. */
#define EXCLUSIVE "PRAGMA locking_mode = EXCLUSIVE;"

struct Journal {
    pthread_mutex_t lock;
    char *path;
    sqlite3 *db;
};

static char *path_of(const Save *save)
{
    return name_beside(save_path(save), ".commands");
}

static bool read_access(sqlite3 *db, World *world, Error *error)
{
    sqlite3_stmt *select = database_prepare(
        db, "SELECT * FROM access_change WHERE revision > ? ORDER BY revision", error);
    bool ok = select && sqlite3_bind_int64(select, 1, access_revision(world)) == SQLITE_OK;
    for (int status; ok && (status = sqlite3_step(select)) != SQLITE_DONE;) {
        AccessChange change = {
            .revision = sqlite3_column_int64(select, 0),
            .table = (const char *)sqlite3_column_text(select, 1),
            .id = (Id)sqlite3_column_int64(select, 2),
            .cells.items = (char *)sqlite3_column_blob(select, 3),
        };
        change.cells.count = (size_t)sqlite3_column_bytes(select, 3);
        ok = status == SQLITE_ROW ? access_change_repeat(world, &change, error)
                                  : database_fail(db, error);
    }
    sqlite3_finalize(select);
    return ok;
}

static bool read_if_ours(sqlite3 *db, const Save *save, Id after, CommandReader *reader,
                         void *context, World *access_to, Error *error)
{
    sqlite3_int64 tables, ours;
    if (!database_run(db, error, EXCLUSIVE) ||
        !database_int(db, "SELECT count(*) FROM sqlite_schema", &tables, error))
        return false;
    if (tables == 0)
        return true; /* The server died while making it. */

    char *sql =
        text_format("SELECT 1 FROM snapshot WHERE token = %lld", (long long)save_token(save));
    bool ok = database_int(db, sql, &ours, error) &&
              (ours || error_set(error, "it belongs to another copy of the save")) &&
              commands_read(db, after, reader, context, error) &&
              (!access_to || read_access(db, access_to, error));
    free(sql);
    return ok;
}

JournalReading journal_read(const Save *save, Id after, CommandReader *reader, void *context,
                            World *access_to, Error *error)
{
    char *path = path_of(save);
    JournalReading reading = JOURNAL_READ;
    if (access(path, F_OK) == 0) {
        sqlite3 *db = database_open(path, SQLITE_OPEN_READWRITE, error);
        if (db)
            sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        if (!db || !read_if_ours(db, save, after, reader, context, access_to, error)) {
            reading = !db || database_is_out_of_reach(db) ? JOURNAL_FAILED : JOURNAL_FOREIGN;
            error_context(error, "cannot use the journal %s", path);
        }
        sqlite3_close(db);
    }
    free(path);
    return reading;
}

char *journal_set_aside(const Save *save, Error *error)
{
    char *path = path_of(save), *aside = aside_name(path);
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

Journal *journal_open(const Save *save, Error *error)
{
    Journal *journal = memory_new(1, sizeof *journal);
    pthread_mutex_init(&journal->lock, NULL);
    journal->path = path_of(save);
    /* It is as private as the save. If this fails, so does SQLite, which says why. */
    int file = open(journal->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, save_permissions(save));
    if (file >= 0)
        close(file);
    journal->db = database_open(journal->path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (journal->db && database_run(journal->db, error, EXCLUSIVE) &&
        database_set_journal(journal->db, "wal", error) &&
        database_run(journal->db, error,
                     "BEGIN;"
                     "CREATE TABLE IF NOT EXISTS snapshot (token INTEGER PRIMARY KEY);"
                     "CREATE TABLE IF NOT EXISTS command_log (seq INTEGER PRIMARY KEY,"
                     " tick INTEGER, player TEXT, command TEXT, args TEXT);"
                     "CREATE TABLE IF NOT EXISTS access_change (revision INTEGER PRIMARY"
                     " KEY, name TEXT, id INTEGER, cells BLOB);"
                     "INSERT OR IGNORE INTO snapshot VALUES (%lld); COMMIT",
                     (long long)save_token(save)))
        return journal;
    error_context(error, "cannot write the journal %s", journal->path);
    journal_close(journal, false);
    return NULL;
}

void journal_close(Journal *journal, bool spent)
{
    if (!journal)
        return;
    Error error;
    sqlite3_int64 changes = 0;
    spent =
        spent && database_int(journal->db, "SELECT count(*) FROM access_change", &changes, &error);
    sqlite3_close(journal->db);
    if (spent && changes == 0)
        database_remove(journal->path);
    pthread_mutex_destroy(&journal->lock);
    free(journal->path);
    free(journal);
}

static bool begin(Journal *journal, Error *error)
{
    pthread_mutex_lock(&journal->lock);
    return database_is_in_place(journal->db, error) && database_run(journal->db, error, "BEGIN");
}

static bool end(Journal *journal, bool ok, Error *error)
{
    ok = database_end(journal->db, ok, error);
    pthread_mutex_unlock(&journal->lock);
    return ok || error_context(error, "cannot write the journal");
}

bool journal_read_access(Journal *journal, World *world, Error *error)
{
    pthread_mutex_lock(&journal->lock);
    bool ok = read_access(journal->db, world, error);
    pthread_mutex_unlock(&journal->lock);
    return ok || error_context(error, "cannot use the journal %s", journal->path);
}

static bool append_changes(sqlite3 *db, const AccessChanges *changes, Error *error)
{
    sqlite3_stmt *insert =
        database_prepare(db, "INSERT OR REPLACE INTO access_change VALUES (?, ?, ?, ?)", error);
    bool ok = insert != NULL;
    for (size_t i = 0; ok && i < changes->count; i++) {
        const AccessChange *change = &changes->items[i];
        sqlite3_bind_int64(insert, 1, change->revision);
        sqlite3_bind_text(insert, 2, change->table, -1, SQLITE_STATIC);
        sqlite3_bind_int64(insert, 3, change->id);
        sqlite3_bind_blob(insert, 4, change->cells.items, (int)change->cells.count, SQLITE_STATIC);
        ok = database_step(insert, error);
    }
    sqlite3_finalize(insert);
    return ok;
}

bool journal_append(Journal *journal, const JournalBatch *batch, Error *error)
{
    bool ok = begin(journal, error) && append_changes(journal->db, &batch->changes, error);
    FOR_EACH (command, &batch->commands)
        ok = ok && database_run(journal->db, error,
                                "INSERT OR REPLACE INTO command_log VALUES (%u, %lld, %Q, %Q, %Q)",
                                command->seq, (long long)command->tick, command->player,
                                command->command, command->args);
    return end(journal, ok, error);
}

bool journal_expect(Journal *journal, int64_t token, Error *error)
{
    bool ok = begin(journal, error) &&
              database_run(journal->db, error, "INSERT OR IGNORE INTO snapshot VALUES (%lld)",
                           (long long)token);
    return end(journal, ok, error);
}

void journal_trim(Journal *journal, int64_t token, Id saved_seq)
{
    Error error;
    bool ok = begin(journal, &error) && database_run(journal->db, &error,
                                                     "DELETE FROM snapshot WHERE token != %lld;"
                                                     "DELETE FROM command_log WHERE seq <= %u",
                                                     (long long)token, saved_seq);
    end(journal, ok, &error);
}

void journal_trim_access(Journal *journal, const World *saved)
{
    Error error;
    bool ok = begin(journal, &error) &&
              database_run(journal->db, &error, "DELETE FROM access_change WHERE revision <= %lld",
                           (long long)access_revision(saved));
    end(journal, ok, &error);
}

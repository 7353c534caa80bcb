/* The journal of a save that is open for writing. */
#include "schema/migrations.h"
#include "store/draft.h"
#include "store/journal_file.h"
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

struct Journal {
    pthread_mutex_t lock;
    char *path, *wal;
    mode_t permissions; /* It is as private as the save. */
    sqlite3 *db;
};

static sqlite3 *connect_to(const Journal *journal, Error *error)
{
    /* If this fails, so does SQLite, which says why. */
    int file = open(journal->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, journal->permissions);
    if (file >= 0)
        close(file);
    sqlite3 *db = database_open(journal->path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (db && database_run(db, error, JOURNAL_EXCLUSIVE) && database_set_journal(db, "wal", error))
        return db;
    sqlite3_close(db);
    return NULL;
}

/* One of an older format has nothing left to give, as the upgrade has saved it all. */
static bool lay_out(sqlite3 *db, Error *error)
{
    sqlite3_int64 format;
    return database_int(db, "PRAGMA user_version", &format, error) &&
           (format == SAVE_FORMAT_VERSION ||
            database_run(db, error,
                         "PRAGMA user_version = %d; DROP TABLE IF EXISTS snapshot;"
                         "DROP TABLE IF EXISTS command_log; DROP TABLE IF EXISTS access_change;"
                         "CREATE TABLE snapshot (token INTEGER PRIMARY KEY);"
                         "CREATE TABLE command_log (seq INTEGER PRIMARY KEY, tick INTEGER,"
                         " player TEXT, command TEXT, args TEXT);"
                         "CREATE TABLE access_change (revision INTEGER PRIMARY KEY, name TEXT,"
                         " id INTEGER, image TEXT)",
                         SAVE_FORMAT_VERSION));
}

Journal *journal_open(const Save *save, Error *error)
{
    Journal *journal = memory_new(1, sizeof *journal);
    pthread_mutex_init(&journal->lock, NULL);
    journal->path = journal_path(save);
    journal->wal = text_format("%s-wal", journal->path);
    journal->permissions = save_permissions(save);
    sqlite3 *db = journal->db = connect_to(journal, error);
    if (db && database_run(db, error, "BEGIN") && lay_out(db, error) &&
        database_run(db, error, "INSERT OR IGNORE INTO snapshot VALUES (%lld); COMMIT",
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
    spent = spent && database_is_in_place(journal->db, &error) &&
            database_int(journal->db, "SELECT count(*) FROM access_change", &changes, &error);
    sqlite3_close(journal->db);
    if (spent && changes == 0)
        database_remove(journal->path);
    pthread_mutex_destroy(&journal->lock);
    free(journal->wal);
    free(journal->path);
    free(journal);
}

/* The connection still reads the files that have lost their names, and so can copy them. */
static bool write_again(Journal *journal, Error *error)
{
    unlink(journal->wal);
    if (!draft_publish_copy(journal->path, journal->permissions, journal->db, error))
        return false;
    sqlite3 *db = connect_to(journal, error);
    if (!db) {
        database_remove(journal->path);
        return false;
    }
    sqlite3_db_config(journal->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(journal->db);
    journal->db = db;
    return true;
}

/* Makes good a file that has been deleted, unless another has taken its place. */
static bool keep_on_disk(Journal *journal, Error *error)
{
    if (!database_is_in_place(journal->db, &(Error){""}))
        return access(journal->path, F_OK) == 0
                   ? error_set(error, "another file has taken the place of %s", journal->path)
                   : write_again(journal, error);
    /* Leaving WAL mode moves what the lost WAL held into the file. */
    return access(journal->wal, F_OK) == 0 || (database_set_journal(journal->db, "memory", error) &&
                                               database_set_journal(journal->db, "wal", error));
}

static bool begin(Journal *journal, Error *error)
{
    pthread_mutex_lock(&journal->lock);
    return keep_on_disk(journal, error) && database_run(journal->db, error, "BEGIN");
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
    bool ok = journal_repeat_access(journal->db, SAVE_FORMAT_VERSION, world, error);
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
        sqlite3_bind_text(insert, 4, change->image, -1, SQLITE_STATIC);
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

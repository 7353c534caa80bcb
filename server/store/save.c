#include "store/save.h"
#include "store/layout.h"
#include "store/rows.h"
#include "store/thinning.h"
#include "world/hash.h"
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct Save {
    char *path;
    int lock; /* Closed after the connection: closing it drops SQLite's own locks too. */
    sqlite3 *db;
    SaveMode mode;
    bool in_wal;
    int64_t token;
    sqlite3_int64 data_version; /* As of our last read or write. */
    bool rewrite_all;
    uint64_t hashes[TABLES]; /* Of what the file holds. */
    Id saved[TABLES];
};

static bool take_lock(Save *save, Error *error)
{
    struct stat status;
    int access_mode = save->mode == SAVE_WRITE ? O_RDWR : O_RDONLY;
    save->lock = open(save->path, access_mode | O_CLOEXEC | O_NONBLOCK);
    if (save->lock < 0)
        return error_set(error, "cannot open %s: %s%s", save->path, strerror(errno),
                         errno == ENOENT ? "; `borough new` founds a town" : "");
    if (fstat(save->lock, &status) != 0 || !S_ISREG(status.st_mode))
        return error_set(error, "%s is not a Borough save: it is not a regular file", save->path);
    if (flock(save->lock, (save->mode == SAVE_WRITE ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return error_set(error, "%s is in use by another borough server or command; stop it first",
                         save->path);
    return error_set(error, "cannot lock %s: %s", save->path, strerror(errno));
}

static bool identify(Save *save, Error *error)
{
    sqlite3_int64 application, version = 0;
    bool ok = database_int(save->db, "PRAGMA application_id", &application, error) &&
              database_int(save->db, "PRAGMA user_version", &version, error);
    int code = sqlite3_errcode(save->db);
    if (!ok && code != SQLITE_NOTADB)
        return error_context(error, code == SQLITE_CORRUPT ? "%s is damaged" : "cannot read %s",
                             save->path);
    if (application != SAVE_APPLICATION_ID || version < 1)
        return error_set(error, "%s is not a Borough save", save->path);
    if (version > SAVE_FORMAT_VERSION)
        return error_set(error,
                         "%s is from a newer version of Borough (format %lld; this one reads %d); "
                         "upgrade to open it",
                         save->path, version, SAVE_FORMAT_VERSION);
    return true;
}

Save *save_open(const char *path, SaveMode mode, Error *error)
{
    Save *save = memory_new(1, sizeof *save);
    save->path = text_format("%s", path);
    save->mode = mode;
    if (take_lock(save, error)) {
        int flags = mode == SAVE_WRITE ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
        save->db = database_open(path, flags, error);
        if (!save->db)
            error_context(error, "cannot open %s", path);
        else if (identify(save, error))
            return save;
    }
    save_close(save);
    return NULL;
}

void save_close(Save *save)
{
    if (!save)
        return;
    if (save->in_wal) {
        /* While someone else has the file open this fails, and the last to close it tidies up. */
        sqlite3_exec(save->db, "PRAGMA wal_checkpoint(TRUNCATE)", NULL, NULL, NULL);
        sqlite3_busy_timeout(save->db, 200);
        sqlite3_exec(save->db, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
    }
    sqlite3_close(save->db);
    if (save->lock >= 0)
        close(save->lock);
    free(save->path);
    free(save);
}

const char *save_path(const Save *save)
{
    return save->path;
}

int64_t save_token(const Save *save)
{
    return save->token;
}

static bool read_snapshot(Save *save, World *world, Progress *progress, Error *error)
{
    sqlite3_int64 sound, token;
    if (!database_int(save->db, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", &sound,
                      error) ||
        !database_int(save->db, "SELECT token FROM snapshot", &token, error) ||
        !database_int(save->db, "PRAGMA data_version", &save->data_version, error))
        return false;
    if (!sound)
        return error_set(error, "SQLite's integrity check fails");
    save->token = token;

    for (TableId id = 0; id < TABLES; id++) {
        progress_report(progress, "Loading", (double)id / TABLES);
        Table *table = world_table(world, id);
        if (!rows_read(save->db, "", table, error))
            return false;
        save->saved[id] = table->next_id - 1;
        if (save->mode == SAVE_WRITE)
            save->hashes[id] = table_hash(table);
    }
    return true;
}

static World *opened(Save *save, World *world, bool read, Error *error)
{
    bool busy = sqlite3_errcode(save->db) == SQLITE_BUSY;
    if (database_end(save->db, read, error) && world_open(world, error))
        return world;
    error_context(error, busy ? "cannot read %s" : "%s is damaged", save->path);
    world_free(world);
    return NULL;
}

World *save_load(Save *save, Progress *progress, Error *error)
{
    World *world = world_new();
    return opened(save, world,
                  database_run(save->db, error, "BEGIN") &&
                      read_snapshot(save, world, progress, error),
                  error);
}

World *save_load_start(Save *save, Error *error)
{
    World *world = world_new();
    bool kept = false;
    bool ok = database_run(save->db, error, "BEGIN") && start_is_kept(save->db, &kept, error);
    for (TableId id = 0; ok && id < TABLES; id++) {
        if (table_info(id)->kind == TABLE_STATE)
            ok = rows_read(save->db, kept ? START_PREFIX : "", world_table(world, id), error);
    }
    return opened(save, world, ok, error);
}

bool save_read_commands(Save *save, CommandReader *reader, void *context, Error *error)
{
    return commands_read(save->db, 0, reader, context, error);
}

int64_t save_new_token(void)
{
    uint64_t bits;
    randombytes_buf(&bits, sizeof bits);
    return (int64_t)(bits >> 1);
}

/* Called with the write lock held, so nothing more can slip in. VACUUM cannot run inside a
 * transaction, hence the second connection. */
static bool keep_outside_change(Save *save, Written *written, Error *error)
{
    sqlite3_int64 version;
    if (!database_int(save->db, "PRAGMA data_version", &version, error))
        return false;
    if (version == save->data_version)
        return true;

    char *aside = aside_name(save->path);
    sqlite3 *reader = database_open(save->path, SQLITE_OPEN_READONLY, error);
    bool ok = reader &&
              database_run(reader, error, "VACUUM INTO '%s%q'", *aside == '/' ? "" : "./", aside);
    sqlite3_close(reader);
    if (!ok) {
        unlink(aside);
        free(aside);
        return error_context(error, "another program changed it, and its copy cannot be kept");
    }
    written->aside = aside;
    save->data_version = version;
    save->rewrite_all = true;
    return true;
}

/* Changing the journal mode counts as a change of data, so look for a real one first. */
static bool enter_wal(Save *save, Written *written, Error *error)
{
    save->in_wal =
        keep_outside_change(save, written, error) &&
        database_run(save->db, error,
                     "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                     "PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = OFF") &&
        database_int(save->db, "PRAGMA data_version", &save->data_version, error);
    return save->in_wal;
}

static bool write_tables(Save *save, const World *world, uint64_t hashes[TABLES], Error *error)
{
    for (TableId id = 0; id < TABLES; id++) {
        const Table *table = world_table(world, id);
        bool ok = true;
        if (table->info->kind == TABLE_HISTORY) {
            if (table->next_id - 1 > save->saved[id])
                ok = rows_write(save->db, table, save->saved[id], error);
        } else if ((hashes[id] = table_hash(table)) != save->hashes[id] || save->rewrite_all) {
            ok = database_run(save->db, error, "DELETE FROM %s", table->info->name) &&
                 rows_write(save->db, table, 0, error);
        }
        if (!ok)
            return false;
    }
    return true;
}

bool save_write(Save *save, const World *world, int64_t token, Written *written, Error *error)
{
    assert(save->mode == SAVE_WRITE);
    written->aside = NULL;
    uint64_t hashes[TABLES] = {0};
    bool ok = database_is_in_place(save->db, error) &&
              (save->in_wal || enter_wal(save, written, error)) &&
              database_run(save->db, error, "BEGIN IMMEDIATE") &&
              (written->aside || keep_outside_change(save, written, error)) &&
              start_keep(save->db, error) && write_tables(save, world, hashes, error) &&
              (world->daily.rows.next_id - 1 == save->saved[TABLE_daily] ||
               history_thin(save->db, world->rules->history.budget_mb, error)) &&
              database_run(save->db, error, "UPDATE snapshot SET token = %lld", (long long)token);
    ok = database_end(save->db, ok, error);
    if (ok) {
        save->token = token;
        save->rewrite_all = false;
        memcpy(save->hashes, hashes, sizeof hashes);
        for (TableId id = 0; id < TABLES; id++)
            save->saved[id] = world_table(world, id)->next_id - 1;
    }
    memcpy(written->saved, save->saved, sizeof written->saved);
    return ok || error_context(error, "cannot save to %s", save->path);
}

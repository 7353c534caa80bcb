/* Replacing a save's snapshot. */
#include "store/open_save.h"
#include "store/thinning.h"
#include "world/hash.h"
#include <sodium.h>
#include <string.h>
#include <unistd.h>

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
              start_keep(save->db, save->start_is_stale, error) &&
              write_tables(save, world, hashes, error) &&
              (world->daily.rows.next_id - 1 == save->saved[TABLE_daily] ||
               history_thin(save->db, world->rules->history.budget_mb, error)) &&
              snapshot_describe(save->db, token, fingerprint_of(hashes).text, save->restart, error);
    ok = database_end(save->db, ok, error);
    written->restarted = ok && save->start_is_stale;
    if (ok) {
        save->token = token;
        save->rewrite_all = save->start_is_stale = false;
        memcpy(save->hashes, hashes, sizeof hashes);
        for (TableId id = 0; id < TABLES; id++)
            save->saved[id] = world_table(world, id)->next_id - 1;
    }
    memcpy(written->saved, save->saved, sizeof written->saved);
    return ok || error_context(error, "cannot save to %s", save->path);
}

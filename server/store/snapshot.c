/* What a snapshot writes, into the save or a copy of it. */
#include "store/open_save.h"
#include "store/thinning.h"
#include "world/hash.h"
#include <string.h>

bool snapshot_describe(sqlite3 *db, int64_t token, const char *fingerprint, const char *restart,
                       Error *error)
{
    return database_run(db, error,
                        "DELETE FROM snapshot; INSERT INTO snapshot"
                        " (token, simulation_version, fingerprint, restart)"
                        " VALUES (%lld, %d, %Q, %Q)",
                        (long long)token, SIMULATION_VERSION, fingerprint, restart);
}

static bool has_grown(const Save *save, const World *world, TableId id)
{
    return world_table(world, id)->next_id - 1 > save->saved[id];
}

bool history_write(const Save *save, sqlite3 *db, const World *world, TableId id, Error *error)
{
    return !has_grown(save, world, id) ||
           (rows_write(db, world_table(world, id), save->saved[id], error) &&
            history_trim(db, table_info(id), &world->rules->history, error));
}

static bool write_table(const Save *save, sqlite3 *db, const World *world, TableId id,
                        uint64_t *hash, Error *error)
{
    const Table *table = world_table(world, id);
    *hash = table->info->kind == TABLE_HISTORY ? 0 : table_hash(table);
    if (table->info->kind == TABLE_HISTORY)
        return history_write(save, db, world, id, error);
    return (*hash == save->hashes[id] && !save->rewrite_all) ||
           (database_run(db, error, "DELETE FROM %s", table->info->name) &&
            rows_write(db, table, 0, error));
}

bool snapshot_write(const Save *save, sqlite3 *db, const World *world, Snapshot *snapshot,
                    Error *error)
{
    const HistoryRules *history = &world->rules->history;
    bool ok = !save->start || start_write(db, save->start, error);
    for (TableId id = 0; ok && id < TABLES; id++)
        ok = write_table(save, db, world, id, &snapshot->hashes[id], error);
    return ok && (!has_grown(save, world, TABLE_command_log) || history_drop_undone(db, error)) &&
           (!has_grown(save, world, TABLE_daily) ||
            (history_drop_old_days(db, world_day(world), history, error) &&
             history_thin(db, history->budget_mb, &snapshot->thinned, error))) &&
           snapshot_describe(db, snapshot->token, fingerprint_of(snapshot->hashes).text,
                             save->restart, error);
}

void snapshot_adopt(Save *save, const World *world, const Snapshot *snapshot, Written *written)
{
    written->restarted = save->start_moved;
    written->thinned = snapshot->thinned;
    start_free(save->start);
    save->start = NULL;
    save->token = snapshot->token;
    save->rewrite_all = save->start_moved = save->ahead = false;
    memcpy(save->hashes, snapshot->hashes, sizeof save->hashes);
    for (TableId id = 0; id < TABLES; id++)
        written->saved[id] = save->saved[id] = world_table(world, id)->next_id - 1;
}

/* Reading a save's snapshot, and its start. */
#include "found/society.h"
#include "sim/upgrade.h"
#include "store/open_save.h"
#include "world/check.h"
#include "world/hash.h"
#include "world/upgrade.h"
#include <pthread.h>

void save_move_start(Save *save, const World *world, const char *why)
{
    start_free(save->start);
    save->start = start_pack(world);
    save->start_moved = true;
    free(save->restart);
    save->restart = text_format("%s", why);
}

/* Finds whether a replay can reach the snapshot, which was perhaps edited or run by another
 * version. If not, or if the file has no start yet, the snapshot is the start. */
static bool review_start(Save *save, const World *world, Error *error)
{
    sqlite3_int64 version, kept = 0;
    long long tick = world->world.rows.count ? world_tick(world) : 0;
    char *recorded = NULL;
    bool ok = database_int(save->db, "SELECT simulation_version FROM snapshot", &version, error) &&
              database_text(save->db, "SELECT fingerprint FROM snapshot", &recorded, error) &&
              database_int(save->db, "SELECT count(*) FROM start", &kept, error);
    Text tables = {0};
    if (ok && (save->outdated || version != SIMULATION_VERSION))
        save->restart =
            text_format("it was run by another version of the simulation (%lld) up to tick %lld",
                        version, tick);
    else if (ok && fingerprint_differences(fingerprint_of(save->hashes).text,
                                           recorded ? recorded : "", &tables))
        save->restart =
            text_format("it was edited by hand at tick %lld, in %s", tick, tables.items);
    vec_free(&tables);
    free(recorded);

    save->start_moved = save->restart != NULL;
    if (ok && (save->start_moved || !kept) && save->mode != SAVE_READ &&
        save->mode != SAVE_READ_ALONG)
        save->start = start_pack(world);
    return ok && (save->start_moved ||
                  database_text(save->db, "SELECT restart FROM snapshot", &save->restart, error));
}

static bool read_snapshot(Save *save, World *world, Progress *progress, Error *error)
{
    sqlite3_int64 token;
    if (!database_int(save->db, "SELECT token FROM snapshot", &token, error) ||
        (!save->file && !database_int(save->db, "PRAGMA data_version", &save->data_version, error)))
        return false;
    save->token = token;

    for (TableId id = 0; id < TABLES; id++) {
        progress_report(progress, "Loading", (double)id / TABLES);
        Table *table = world_table(world, id);
        if (table->info->kind == TABLE_ACCESS &&
            (save->mode == SAVE_READ_ALONG || save->mode == SAVE_READ_ALL))
            continue;
        if (!rows_read(save->db, save->mode == SAVE_READ_ALL ? ROWS_ALL : ROWS_RECENT, table,
                       error))
            return false;
        save->saved[id] = table->next_id - 1;
        if (table->info->kind != TABLE_HISTORY)
            save->hashes[id] = table_hash(table);
    }
    return (!save->outdated || world_upgrade(world, &save->upgrade_notes, error)) &&
           review_start(save, world, error);
}

static bool begin_reading(Save *save, Error *error)
{
    return save->live || database_run(save->db, error, "BEGIN");
}

static World *refuse(const Save *save, World *world, bool unreachable, Error *error)
{
    if (unreachable)
        error_context(error, "cannot read %s", save->path);
    else
        error_context(error, "%s is damaged%s", save->path,
                      save_file_has_wal(save) ? ", or its -wal file is another copy's" : "");
    world_free(world);
    return NULL;
}

static World *opened(Save *save, World *world, bool read, Error *error)
{
    bool unreachable = !read && database_is_out_of_reach(save->db);
    if ((save->live ? read : database_end(save->db, read, error)) && world_open(world, error) &&
        (save->outdated || world_check_cars(world, error)))
        return world;
    return refuse(save, world, unreachable, error);
}

typedef struct {
    const Save *save;
    bool sound, unreachable;
    Error error;
} Inspection;

static void *inspect(void *context)
{
    Inspection *inspection = context;
    sqlite3 *db = save_file_connect_reader(inspection->save, &inspection->error);
    inspection->sound = db && database_is_sound(db, &inspection->error);
    inspection->unreachable = !db || database_is_out_of_reach(db);
    sqlite3_close(db);
    return NULL;
}

static void upgrade_systems(Save *save, World *world)
{
    gateways_upgrade(world);
    sim_upgrade(world);
    if (!save->start)
        return;
    start_free(save->start);
    save->start = start_pack(world);
}

World *save_load(Save *save, Progress *progress, Error *error)
{
    /* Checking every page takes as long as reading the rows, so the two go side by side. */
    Inspection inspection = {.save = save};
    pthread_t thread;
    bool threaded = pthread_create(&thread, NULL, inspect, &inspection) == 0;
    World *world = world_new();
    world =
        opened(save, world,
               begin_reading(save, error) && read_snapshot(save, world, progress, error), error);
    if (world && save->outdated)
        upgrade_systems(save, world);
    if (threaded)
        pthread_join(thread, NULL);
    else
        inspect(&inspection);
    if (inspection.sound)
        return world;
    *error = inspection.error;
    return refuse(save, world, inspection.unreachable, error);
}

World *save_load_start(Save *save, const World *present, Error *error)
{
    assert(save->mode == SAVE_READ_ALL);
    World *world = world_new();
    bool ok = begin_reading(save, error);
    if (ok && !save->start)
        save->start = start_read(save->db, error);
    return opened(save, world,
                  ok && save->start && start_unpack(save->start, present, world, error), error);
}

/* Writing a new save. */
#include "store/draft.h"
#include "store/layout.h"
#include "store/open_save.h"
#include "world/hash.h"

typedef struct {
    Start start;
    const World *world;
    Progress *progress;
} Creation;

static bool write_tables(sqlite3 *db, const World *world, Progress *progress, Error *error)
{
    bool ok = true;
    for (TableId id = 0; ok && id < TABLES; id++) {
        progress_report(progress, "Saving", (double)id / TABLES);
        ok = rows_write(db, world_table(world, id), 0, error);
    }
    return ok;
}

static bool write_start(sqlite3 *db, const World *world, Error *error)
{
    PackedStart *start = start_pack(world);
    bool ok = start_write(db, start, error);
    start_free(start);
    return ok;
}

static bool write_draft(const char *draft, void *context, Error *error)
{
    const Creation *creation = context;
    const World *start = creation->start.world, *world = creation->world;
    sqlite3 *db = database_open(draft, SQLITE_OPEN_READWRITE, error);
    Text layout = {0};
    layout_create(&layout);
    bool ok =
        db && database_set_journal(db, "memory", error) &&
        database_run(db, error, "BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                     SAVE_APPLICATION_ID, SAVE_FORMAT_VERSION, layout.items) &&
        write_tables(db, world, creation->progress, error) &&
        (world == start || write_start(db, start, error)) &&
        snapshot_describe(db, save_new_token(), world_fingerprint(world).text,
                          creation->start.restart, error) &&
        database_run(db, error, "COMMIT");
    vec_free(&layout);
    sqlite3_close(db);
    return ok;
}

bool save_create(const char *path, Start start, const World *world, Progress *progress,
                 Error *error)
{
    return draft_publish(path, 0644, write_draft, &(Creation){start, world, progress}, error);
}

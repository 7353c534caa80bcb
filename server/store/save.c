#include "store/save.h"
#include "store/layout.h"
#include "store/open_save.h"
#include "world/hash.h"
#include <pthread.h>
#include <unistd.h>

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
    if (save_file_open(save, error) && (!save->live || database_run(save->db, error, "BEGIN")) &&
        identify(save, error))
        return save;
    save_close(save);
    return NULL;
}

void save_close(Save *save)
{
    if (!save)
        return;
    Error ignored;
    sqlite3_close(save->witness);
    if (save->in_wal && save_file_is_ours(save, &ignored)) {
        /* While someone else has the file open this fails, and the last to close it tidies up. */
        sqlite3_db_config(save->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
        sqlite3_wal_checkpoint_v2(save->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
        sqlite3_busy_timeout(save->db, 200);
        database_set_journal(save->db, "memory", &ignored);
    }
    sqlite3_close(save->db);
    if (save->lock >= 0)
        close(save->lock);
    free(save->notice);
    free(save->restart);
    free(save->path);
    free(save);
}

const char *save_notice(const Save *save)
{
    return save->notice;
}

const char *save_path(const Save *save)
{
    return save->path;
}

int64_t save_token(const Save *save)
{
    return save->token;
}

bool save_is_live(const Save *save)
{
    return save->live;
}

sqlite3 *save_database(const Save *save)
{
    return save->db;
}

const char *save_restart(const Save *save)
{
    return save->restart;
}

static bool read_snapshot(Save *save, World *world, Progress *progress, Error *error)
{
    sqlite3_int64 token;
    if (!database_int(save->db, "SELECT token FROM snapshot", &token, error) ||
        !database_int(save->db, "PRAGMA data_version", &save->data_version, error))
        return false;
    save->token = token;

    for (TableId id = 0; id < TABLES; id++) {
        progress_report(progress, "Loading", (double)id / TABLES);
        Table *table = world_table(world, id);
        if (table->info->kind == TABLE_ACCESS &&
            (save->mode == SAVE_READ_ALONG || save->mode == SAVE_STUDY))
            continue;
        if (!rows_read(save->db, save->mode == SAVE_STUDY ? ROWS_ALL : ROWS_RECENT, table, error))
            return false;
        save->saved[id] = table->next_id - 1;
        if (table->info->kind != TABLE_HISTORY)
            save->hashes[id] = table_hash(table);
    }
    return start_review(save, world->world.rows.count ? world_tick(world) : 0, error);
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
    if ((save->live ? read : database_end(save->db, read, error)) && world_open(world, error))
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
    if (threaded)
        pthread_join(thread, NULL);
    else
        inspect(&inspection);
    if (inspection.sound)
        return world;
    *error = inspection.error;
    return refuse(save, world, inspection.unreachable, error);
}

World *save_load_start(Save *save, Error *error)
{
    World *world = world_new();
    bool kept = false;
    bool ok = begin_reading(save, error) && start_is_kept(save->db, &kept, error);
    for (TableId id = 0; ok && id < TABLES; id++) {
        if (table_info(id)->kind != TABLE_ACCESS)
            ok = rows_read(save->db, kept && !save->start_is_stale ? ROWS_START : ROWS_ALL,
                           world_table(world, id), error);
    }
    return opened(save, world, ok, error);
}

/* Replacing a save's snapshot. */
#include "store/open_save.h"
#include <sodium.h>
#include <string.h>

enum {
    WAL_FREE_FRAMES = 16384, /* 64 MiB. */
    WAL_MAX_SAVES = 4,
};

int64_t save_new_token(void)
{
    uint64_t bits;
    randombytes_buf(&bits, sizeof bits);
    return (int64_t)(bits >> 1);
}

/* The change of mode alters a few bytes of the first sector. It goes by way of "memory" because a
 * crash would leave a rollback journal, with which the save cannot be opened just for reading.
 * It also counts as a change of data, so look for a real one first. */
bool save_enter_wal(Save *save, Written *written, Error *error)
{
    char *mode = NULL;
    save->in_wal =
        outside_keep(save, written, error) &&
        database_text(save->db, "PRAGMA journal_mode", &mode, error) &&
        ((mode && strcmp(mode, "wal") == 0) || database_set_journal(save->db, "memory", error)) &&
        database_set_journal(save->db, "wal", error) &&
        database_run(save->db, error,
                     "PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = OFF;"
                     "PRAGMA wal_autocheckpoint = 0") &&
        database_int(save->db, "PRAGMA data_version", &save->data_version, error);
    free(mode);
    return save->in_wal;
}

bool save_has_room(Save *save, Error *error)
{
    sqlite3_int64 pages;
    int copied = 0;
    if (save->wal_frames < WAL_FREE_FRAMES || !save_file_is_ours(save, error) ||
        !database_int(save->db, "PRAGMA page_count", &pages, error) ||
        save->wal_frames < WAL_FREE_FRAMES + pages * WAL_MAX_SAVES)
        return true;
    int frames = 0;
    sqlite3_wal_checkpoint_v2(save->db, "main", SQLITE_CHECKPOINT_PASSIVE, &frames, &copied);
    return copied == frames || copied >= save->wal_frames ||
           error_set(error,
                     "cannot save to %s: another program, such as sqlite3, has been reading it in "
                     "one transaction for too long",
                     save->path);
}

/* Goes on with the transaction that save_write_ahead left open, if it did. */
static bool begin_write(Save *save, Written *written, Error *error)
{
    assert(save->mode == SAVE_WRITE && !save->file);
    *written = (Written){0};
    memcpy(written->saved, save->saved, sizeof written->saved);
    if (save->ahead && sqlite3_get_autocommit(save->db))
        return error_set(error, "an earlier write failed, and the journeys since the last "
                                "snapshot were lost with it");
    return save_file_is_ours(save, error) &&
           (save->ahead || ((save->in_wal || save_enter_wal(save, written, error)) &&
                            outside_begin(save, written, error)));
}

static void after_write(Save *save, bool rolled_back)
{
    /* If it has filled the disk, the journal needs that space back. */
    if (rolled_back)
        sqlite3_wal_checkpoint_v2(save->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    outside_watch(save);
}

size_t save_travel_unwritten(const Save *save, const World *world)
{
    size_t rows = 0;
    for (TableId id = 0; id < TABLES; id++) {
        const Table *table = world_table(world, id);
        Id added = table->next_id - 1 - save->saved[id];
        if (table->info->retention.day_offset)
            rows += added < table->count ? added : table->count;
    }
    return rows;
}

bool save_write_ahead(Save *save, const World *world, Written *written, Error *error)
{
    bool began = begin_write(save, written, error), ok = began;
    for (TableId id = 0; ok && id < TABLES; id++)
        ok = !table_info(id)->retention.day_offset ||
             history_write(save, save->db, world, id, error);
    if (!ok) {
        database_end(save->db, false, error);
        after_write(save, began);
        return error_context(error, "cannot save to %s", save->path);
    }
    save->ahead = true;
    for (TableId id = 0; id < TABLES; id++) {
        if (table_info(id)->retention.day_offset)
            written->saved[id] = save->saved[id] = world_table(world, id)->next_id - 1;
    }
    return true;
}

bool save_is_ahead(const Save *save)
{
    return save->ahead;
}

bool save_write(Save *save, const World *world, int64_t token, Written *written, Error *error)
{
    Snapshot snapshot = {.token = token};
    bool began = begin_write(save, written, error);
    bool ok = began && snapshot_write(save, save->db, world, &snapshot, error);
    ok = database_end(save->db, ok, error);
    if (ok)
        snapshot_adopt(save, world, &snapshot, written);
    after_write(save, began && !ok);
    /* The snapshot is safe in the WAL, so a failure here is only made good by the next. */
    if (ok)
        sqlite3_wal_checkpoint_v2(save->db, "main", SQLITE_CHECKPOINT_PASSIVE, &save->wal_frames,
                                  NULL);
    return ok || error_context(error, "cannot save to %s", save->path);
}

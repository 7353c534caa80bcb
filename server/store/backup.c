#include "store/backup.h"
#include "store/draft.h"
#include "store/open_save.h"
#include "world/hash.h"
#include <string.h>

typedef struct {
    const Save *save;
    const World *newer;
    const atomic_bool *unwanted;
    uint64_t hashes[TABLES];
} Backup;

static bool bring_up_to_date(const char *draft, Backup *backup, Error *error)
{
    Save *copy = save_open(draft, SAVE_WRITE, error);
    if (!copy)
        return false;
    const Save *save = backup->save;
    memcpy(copy->hashes, save->hashes, sizeof copy->hashes);
    memcpy(copy->saved, save->saved, sizeof copy->saved);
    copy->restart = save->restart ? text_format("%s", save->restart) : NULL;
    copy->start_is_stale = save->start_is_stale;

    Written written = {0};
    bool ok = database_int(copy->db, "PRAGMA data_version", &copy->data_version, error) &&
              save_write(copy, backup->newer, save_new_token(), &written, error);
    free(written.aside);
    memcpy(backup->hashes, copy->hashes, sizeof backup->hashes);
    save_close(copy);
    return ok;
}

static bool verify_table(sqlite3 *db, TableId id, uint64_t hash, Error *error)
{
    World *world = world_new();
    Table *table = world_table(world, id);
    bool ok = rows_read(db, ROWS_RECENT, table, error) &&
              (table->info->kind == TABLE_HISTORY || table_hash(table) == hash ||
               error_set(error, "the table %s is not as it was saved", table->info->name));
    world_free(world);
    return ok;
}

static bool verify(const char *draft, const Backup *backup, Error *error)
{
    sqlite3 *db = database_open_alone(draft, error);
    bool ok = db && database_is_sound(db, error);
    for (TableId id = 0; ok && id < TABLES; id++)
        ok = backup->unwanted && *backup->unwanted
                 ? error_set(error, "it was called off")
                 : verify_table(db, id, backup->hashes[id], error);
    sqlite3_close(db);
    return ok || error_context(error, "the copy fails its check");
}

static bool write_draft(const char *draft, void *context, Error *error)
{
    Backup *backup = context;
    return draft_copy(draft, outside_unaffected(backup->save), backup->unwanted, error) &&
           (!backup->newer || bring_up_to_date(draft, backup, error)) &&
           verify(draft, backup, error);
}

bool backup_write(const Save *save, const World *newer, const char *path,
                  const atomic_bool *unwanted, Error *error)
{
    Backup backup = {save, newer, unwanted, {0}};
    memcpy(backup.hashes, save->hashes, sizeof backup.hashes);
    return draft_publish(path, 0600, write_draft, &backup, error);
}

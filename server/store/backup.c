#include "store/backup.h"
#include "store/draft.h"
#include "store/open_save.h"
#include "world/hash.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const Save *save;
    const World *newer;
    const atomic_bool *unwanted;
    Snapshot snapshot;
} Backup;

char *backup_folder(const Save *save)
{
    return name_beside(save->path, ".backups");
}

bool backup_make_folder(const Save *save, Error *error)
{
    char *folder = backup_folder(save);
    bool made = mkdir(folder, 0700) == 0;
    bool ok = made || errno == EEXIST ||
              error_set(error, "cannot create %s: %s", folder, strerror(errno));
    if (made)
        folder_sync(folder);
    free(folder);
    return ok;
}

static bool bring_up_to_date(const char *draft, Backup *backup, Error *error)
{
    sqlite3 *db = database_open(draft, SQLITE_OPEN_READWRITE, error);
    bool ok = db && database_set_journal(db, "memory", error) && database_run(db, error, "BEGIN") &&
              snapshot_write(backup->save, db, backup->newer, &backup->snapshot, error) &&
              database_run(db, error, "COMMIT");
    sqlite3_close(db);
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
                 : verify_table(db, id, backup->snapshot.hashes[id], error);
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
    Backup backup = {save, newer, unwanted, {.token = save_new_token()}};
    memcpy(backup.snapshot.hashes, save->hashes, sizeof save->hashes);
    return draft_publish(path, 0600, write_draft, &backup, error);
}

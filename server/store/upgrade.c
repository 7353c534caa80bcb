#include "store/upgrade.h"
#include "store/backup.h"
#include "store/draft.h"
#include "store/journal.h"
#include "store/layout.h"
#include "store/migrate.h"
#include "store/open_save.h"
#include <inttypes.h>
#include <unistd.h>

static bool switch_to_copy(Save *save, Error *error)
{
    sqlite3 *copy = database_open_temporary(error);
    bool ok = copy && database_int(save->db, "PRAGMA data_version", &save->data_version, error) &&
              database_run(copy, error, "PRAGMA secure_delete = OFF") &&
              database_copy(copy, save->db, NULL, error);
    if (!ok) {
        sqlite3_close(copy);
        return error_context(error, "cannot copy %s to SQLite's temporary folder (SQLITE_TMPDIR)",
                             save->path);
    }
    save->file = save->db;
    save->db = copy;
    return true;
}

bool upgrade_begin(Save *save, Error *error)
{
    /* If this cannot be read, loading will say why. */
    sqlite3_int64 version;
    save->outdated =
        save->format < SAVE_FORMAT_VERSION ||
        (database_int(save->db, "SELECT simulation_version FROM snapshot", &version, error) &&
         version < SIMULATION_VERSION);
    if (!save->outdated)
        return true;
    if (!switch_to_copy(save, error))
        return false;
    if (migrate(save->db, save->format, error))
        return true;
    if (!database_is_sound(save->file, &(Error){""}) && !database_is_out_of_reach(save->file))
        return error_context(error, "%s is damaged", save->path);
    return error_context(error, "%s cannot be upgraded from format %d, and is unchanged",
                         save->path, save->format);
}

bool save_is_outdated(const Save *save)
{
    return save->outdated;
}

int save_format(const Save *save)
{
    return save->format;
}

const char *save_upgrade_notes(const Save *save)
{
    return save->upgrade_notes.items ? save->upgrade_notes.items : "";
}

static bool write_copy(Save *save, const World *world, Snapshot *snapshot, Error *error)
{
    return database_run(save->db, error, "BEGIN") &&
           database_end(save->db, snapshot_write(save, save->db, world, snapshot, error), error);
}

bool save_show(Save *save, const World *world, Error *error)
{
    assert(save->mode != SAVE_WRITE);
    return (save->file || switch_to_copy(save, error)) &&
           write_copy(save, world, &(Snapshot){.token = save->token}, error);
}

char *save_upgrade_backup(const Save *save)
{
    char *folder = backup_folder(save);
    char *path = text_format("%s/" UPGRADE_BACKUP_PREFIX "%d-%08" PRIx32 ".db", folder,
                             save->format, (uint32_t)save->token);
    free(folder);
    return path;
}

static bool back_up(const Save *save, bool with_journal, Error *error)
{
    char *path = save_upgrade_backup(save);
    /* The journal goes first, so that a backup which exists is whole. */
    bool ok = access(path, F_OK) == 0 || (backup_make_folder(save, error) &&
                                          (!with_journal || journal_copy(save, path, error)) &&
                                          draft_publish_copy(path, 0600, save->file, error));
    free(path);
    return ok;
}

static bool replace_file(Save *save, Written *written, Error *error)
{
    sqlite3 *copy = save->db;
    save->db = save->file;
    save->file = NULL;
    bool ok = save_file_is_ours(save, error) && save_enter_wal(save, written, error) &&
              database_copy(save->db, copy, NULL, error);
    sqlite3_close(copy);
    return ok;
}

bool save_upgrade(Save *save, const World *world, bool with_journal, Written *written, Error *error)
{
    assert(save->mode == SAVE_WRITE && save->outdated);
    *written = (Written){0};
    Snapshot snapshot = {.token = save->token};
    if (!write_copy(save, world, &snapshot, error) || !database_run(save->db, error, "VACUUM") ||
        !back_up(save, with_journal, error) || !replace_file(save, written, error))
        return error_context(error, "cannot upgrade %s", save->path);

    snapshot_adopt(save, world, &snapshot, written);
    save->outdated = false;
    save->format = SAVE_FORMAT_VERSION;
    outside_watch(save);
    sqlite3_wal_checkpoint_v2(save->db, "main", SQLITE_CHECKPOINT_PASSIVE, &save->wal_frames, NULL);
    return true;
}

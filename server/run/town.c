#include "run/town.h"
#include "common/log.h"
#include "run/recovery.h"
#include "store/backup.h"
#include "store/database.h"
#include "store/upgrade.h"
#include "world/check.h"
#include <string.h>

enum {
    SHED_ROWS = 200000 /* Some 25 MB. */
};

static bool upgrade(Town *town, bool with_journal, Error *error)
{
    const char *path = save_path(town->save);
    int format = save_format(town->save);
    char *backup = save_upgrade_backup(town->save);
    Written written = {0};
    /* Loading has checked the snapshot, but not what the journal made of it. */
    bool ok = (!town->unsaved || world_check(town->world, error) ||
               error_context(error, "cannot upgrade %s", path)) &&
              save_upgrade(town->save, town->world, with_journal, &written, error);
    if (ok) {
        log_line("upgraded %s from format %d; it is kept as it was in %s", path, format, backup);
        log_lines(save_upgrade_notes(town->save));
        town->unsaved = false;
    }
    town_note_written(town, &written);
    free(backup);
    return ok;
}

static bool set_journal_aside(const Town *town, const Error *why, Error *error)
{
    char *aside = journal_set_aside(town->save, error);
    bool ok = aside != NULL;
    if (ok)
        log_line("%s; it is kept as %s", why->text, aside);
    free(aside);
    return ok;
}

static bool recover(Town *town, SaveMode mode, Progress *progress, Error *error)
{
    World *world = town->world;
    Id next_command = world->command_log.rows.next_id;
    int64_t revision = access_revision(world);
    bool upgrades = mode == SAVE_WRITE && save_is_outdated(town->save);
    Error trouble;
    JournalReading reading =
        recover_journal(town->save, world, upgrades || mode == SAVE_COPY, progress, &trouble);
    town->unsaved =
        world->command_log.rows.next_id != next_command || access_revision(world) != revision;

    if (reading == JOURNAL_FAILED)
        return error_set(error, "%s", trouble.text);
    if (upgrades && !upgrade(town, reading == JOURNAL_READ, error))
        return false;
    if (reading == JOURNAL_READ)
        return true;
    if (mode != SAVE_WRITE) {
        log_line("%s; it is ignored", trouble.text);
        return true;
    }
    /* What was recovered must be safe before the journal goes. */
    return (!town->unsaved || town_save(town, error)) && set_journal_aside(town, &trouble, error);
}

static bool open_save(Town *town, const char *path, SaveMode mode, Error *error)
{
    *town = (Town){.save = save_open(path, mode, error)};
    if (town->save && save_notice(town->save))
        log_line("%s", save_notice(town->save));
    if (town->save && mode != SAVE_WRITE && save_is_outdated(town->save))
        log_line("%s is from an older version, so this reads an upgraded copy", path);
    return town->save != NULL;
}

static bool load(Town *town, SaveMode mode, Progress *progress, Error *error)
{
    town->world = save_load(town->save, progress, error);
    return town->world && (save_is_live(town->save) || recover(town, mode, progress, error));
}

bool town_open(Town *town, const char *path, SaveMode mode, Progress *progress, Error *error)
{
    bool ok = open_save(town, path, mode, error) && load(town, mode, progress, error);
    if (ok && mode == SAVE_WRITE) {
        town->journal = journal_open(town->save, error);
        ok = town->journal != NULL;
    }
    if (!ok)
        town_close(town);
    return ok;
}

Save *town_open_for_queries(const char *path, Progress *progress, Error *error)
{
    Town town;
    if (!open_save(&town, path, SAVE_READ_ALONG, error))
        return NULL;
    bool outdated = save_is_outdated(town.save);
    bool crashed = !save_is_live(town.save) && journal_exists(town.save);
    bool ok = !(outdated || crashed) ||
              (load(&town, SAVE_READ_ALONG, progress, error) &&
               (!(outdated || town.unsaved) || save_show(town.save, town.world, error)));
    world_free(town.world);
    if (!ok)
        save_close(town.save);
    return ok ? town.save : NULL;
}

bool town_save(Town *town, Error *error)
{
    /* The snapshot holds every command, so it is worth writing even if the journal fails. */
    Error ignored;
    int64_t token = save_new_token();
    bool expected = town->journal && journal_expect(town->journal, token, &ignored);

    Written written;
    bool ok = save_write(town->save, town->world, token, &written, error);
    town_note_written(town, &written);
    if (ok && expected)
        journal_trim(town->journal, token, written.saved[TABLE_command_log]);
    town->unsaved &= !ok;
    return ok;
}

bool town_shed_travel(Town *town, Error *error)
{
    size_t rows = save_travel_unwritten(town->save, town->world);
    if (rows < town->put_off_rows + SHED_ROWS)
        return true;
    Written written;
    bool ok = save_write_ahead(town->save, town->world, &written, error);
    town_note_written(town, &written);
    town->put_off_rows = ok ? 0 : rows;
    return ok || !save_is_ahead(town->save);
}

void town_note_written(Town *town, Written *written)
{
    if (written->aside)
        log_line("another program changed %s while it was open; that version is kept as %s",
                 save_path(town->save), written->aside);
    if (written->restarted)
        log_line("%s now replays from a later point: %s", save_path(town->save),
                 save_restart(town->save));
    if (written->thinned)
        log_line("the history of %s has passed history.budget_mb, %g MB, so its oldest detail is "
                 "dropped",
                 save_path(town->save), town->world->rules->history.budget_mb);
    free(written->aside);
    world_forget_history(town->world, written->saved);
}

/* Once it is closed, a file that has lost its name is gone. */
static void rescue(const Town *town)
{
    const char *path = save_path(town->save);
    char *aside = aside_name(path);
    Error error;
    if (backup_write(town->save, town->world, aside, NULL, &error))
        log_line("%s has been moved or deleted, so the town is kept as %s", path, aside);
    else
        log_line("%s", error.text);
    free(aside);
}

void town_close(Town *town)
{
    if (town->journal && !save_is_in_place(town->save))
        rescue(town);
    journal_close(town->journal, !town->unsaved);
    save_close(town->save);
    world_free(town->world);
    *town = (Town){0};
}

bool town_copy(TownCopy *copy, const char *path, CopyDepth depth, Progress *progress, Error *error)
{
    *copy = (TownCopy){0};
    Town town;
    if (!town_open(&town, path, depth == COPY_PRESENT ? SAVE_READ_ALONG : SAVE_READ_ALL, progress,
                   error))
        return false;
    if (depth == COPY_START)
        copy->start = save_load_start(town.save, town.world, error);
    bool ok = depth != COPY_START || copy->start;
    if (ok && save_is_live(town.save))
        log_line("%s is in use, so this reads its last snapshot, of tick %lld", path,
                 (long long)world_tick(town.world));
    if (ok) {
        copy->restart = save_restart(town.save) ? text_format("%s", save_restart(town.save)) : NULL;
        copy->world = town.world;
        town.world = NULL;
    }
    town_close(&town);
    return ok;
}

void town_copy_free(TownCopy *copy)
{
    world_free(copy->world);
    world_free(copy->start);
    free(copy->restart);
}

#include "host/town.h"
#include "host/log.h"
#include "lab/time/playback.h"

static bool recover(Town *town, SaveMode mode, Progress *progress, Error *error)
{
    Id saved = town->world->command_log.rows.next_id - 1;
    Playback playback = {.world = town->world, .sim = sim_new(1), .progress = progress};
    Error trouble;
    int64_t revision = access_revision(town->world);
    JournalReading reading = journal_read(town->save, saved, playback_command, &playback,
                                          mode == SAVE_COPY ? town->world : NULL, &trouble);
    sim_free(playback.sim);

    Id recovered = town->world->command_log.rows.next_id - 1 - saved;
    town->unsaved = recovered > 0 || access_revision(town->world) != revision;
    if (recovered)
        log_line("recovered %u command%s from the journal", recovered, recovered == 1 ? "" : "s");
    if (reading == JOURNAL_FAILED)
        return error_set(error, "%s", trouble.text);
    if (reading == JOURNAL_READ)
        return true;
    if (mode != SAVE_WRITE) {
        log_line("%s; it is ignored", trouble.text);
        return true;
    }

    /* What was recovered must be safe before the journal goes. */
    char *aside =
        !recovered || town_save(town, error) ? journal_set_aside(town->save, error) : NULL;
    if (aside)
        log_line("%s; it is kept as %s", trouble.text, aside);
    bool ok = aside != NULL;
    free(aside);
    return ok;
}

bool town_open(Town *town, const char *path, SaveMode mode, Progress *progress, Error *error)
{
    *town = (Town){.save = save_open(path, mode, error)};
    if (town->save && save_notice(town->save))
        log_line("%s", save_notice(town->save));
    town->world = town->save ? save_load(town->save, progress, error) : NULL;
    bool ok = town->world && (save_is_live(town->save) || recover(town, mode, progress, error));
    if (ok && mode == SAVE_WRITE) {
        town->journal = journal_open(town->save, error);
        ok = town->journal != NULL;
    }
    if (!ok)
        town_close(town);
    return ok;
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

void town_note_written(Town *town, Written *written)
{
    if (written->aside)
        log_line("another program changed %s while it was open; that version is kept as %s",
                 save_path(town->save), written->aside);
    if (written->restarted)
        log_line("%s now replays from a later point: %s", save_path(town->save),
                 save_restart(town->save));
    free(written->aside);
    world_forget_history(town->world, written->saved);
}

void town_close(Town *town)
{
    journal_close(town->journal, !town->unsaved);
    save_close(town->save);
    world_free(town->world);
    *town = (Town){0};
}

bool town_copy(TownCopy *copy, const char *path, CopyDepth depth, Progress *progress, Error *error)
{
    *copy = (TownCopy){0};
    Town town;
    if (!town_open(&town, path, depth == COPY_PRESENT ? SAVE_READ_ALONG : SAVE_STUDY, progress,
                   error))
        return false;
    if (depth == COPY_START)
        copy->start = save_load_start(town.save, error);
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

#include "host/town.h"
#include "game/game.h"
#include "host/log.h"

void playback_tick_to(Playback *playback, int64_t tick)
{
    for (int64_t first = world_tick(playback->world); world_tick(playback->world) < tick;) {
        int64_t now = world_tick(playback->world);
        if (now % 64 == 0 && playback->last_tick)
            progress_report(playback->progress, "Replaying",
                            (double)now / (double)playback->last_tick);
        else if (now % 64 == 0)
            progress_report(playback->progress, "Recovering",
                            (double)(now - first) / (double)(tick - first));
        game_tick(playback->sim, playback->world);
    }
}

bool playback_command(void *playback, const LoggedCommand *command, Error *error)
{
    playback_tick_to(playback, command->tick);
    return command_repeat(((Playback *)playback)->world, command, error);
}

static bool recover(Town *town, SaveMode mode, Progress *progress, Error *error)
{
    Id saved = town->world->command_log.rows.next_id - 1;
    Playback playback = {town->world, sim_new(1), progress, 0};
    Error trouble;
    JournalReading reading = journal_read(town->save, saved, playback_command, &playback, &trouble);
    sim_free(playback.sim);

    Id recovered = town->world->command_log.rows.next_id - 1 - saved;
    town->unsaved = recovered > 0;
    if (recovered)
        log_line("recovered %u command%s from the journal", recovered, recovered == 1 ? "" : "s");
    if (reading == JOURNAL_FAILED)
        return error_set(error, "%s", trouble.text);
    if (reading == JOURNAL_READ)
        return true;
    if (mode == SAVE_READ) {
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
    town->world = town->save ? save_load(town->save, progress, error) : NULL;
    bool ok = town->world && recover(town, mode, progress, error);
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

#include "cli/cli.h"
#include "host/town.h"
#include "sim/sim.h"
#include "world/hash.h"
#include <string.h>

/* The log is in the save, and then, after a crash, in what the journal added in memory. */
static bool play(const Town *town, Playback *playback, Error *error)
{
    const CommandLogTable *log = &town->world->command_log;
    if (!save_read_commands(town->save, playback_command, playback, error))
        return false;
    FOR_ROWS (row, log) {
        LoggedCommand command = command_logged(town->world, row);
        if (command.seq >= playback->world->command_log.rows.next_id &&
            !playback_command(playback, &command, error))
            return false;
    }
    playback_tick_to(playback, world_tick(town->world));
    return strcmp(world_hash(playback->world).hex, world_hash(town->world).hex) == 0 ||
           error_set(error, "the replay ends in another state than the save, which was edited by "
                            "hand or run by another version");
}

static bool replay(const Call *call, const Town *town, int threads, Error *error)
{
    World *start = save_load_start(town->save, error);
    if (!start)
        return false;
    World *founded = world_copy_tables(start);
    Playback playback = {start, sim_new(threads), cli_progress(), world_tick(town->world)};
    bool ok = play(town, &playback, error) &&
              save_create(call->operands.items[1], founded, playback.world, cli_progress(), error);
    if (ok)
        cli_print_state(call, playback.world, NULL, "The replay matches the save.");
    sim_free(playback.sim);
    world_free(playback.world);
    world_free(founded);
    return ok;
}

static ExitStatus run(Call *call)
{
    int64_t threads;
    const Option options[] = {cli_threads_option(&threads), {0}};
    if (!cli_parse(call, options))
        return call->status;
    Town town;
    Error error;
    if (!save_can_create(call->operands.items[1], &error) ||
        !town_open(&town, call->operands.items[0], SAVE_READ, cli_progress(), &error))
        return cli_fail(&error);
    bool ok = replay(call, &town, (int)threads, &error);
    town_close(&town);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand replay_subcommand = {
    .name = "replay",
    .operands = "SAVE OUT",
    .summary = "Rebuild a town as a new save, from its founding and its command log.",
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};

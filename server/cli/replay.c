#include "run/replay.h"
#include "cli/cli.h"
#include "cli/moment.h"

static void report(const Call *call, const TownCopy *town, const Replay *replay, int64_t from)
{
    Error what;
    if (!replay->original)
        error_set(&what, "Replayed from tick %lld, unchecked.", (long long)from);
    else
        error_set(&what, "The replay from tick %lld matches the save on %u recorded day%s%s.",
                  (long long)from, replay->days_checked, replay->days_checked == 1 ? "" : "s",
                  replay->last_tick == world_tick(town->world) ? " and at its end" : "");
    if (town->restart)
        error_context(&what, "The save cannot be replayed from its founding, since %s",
                      town->restart);
    cli_print_state(call, replay->runner.world,
                    json_pack("{sI sI ss?}", "from_tick", (json_int_t)from, "days_checked",
                              (json_int_t)replay->days_checked, "restart", town->restart),
                    what.text);
}

static bool keep_start(const Call *call, const TownCopy *town, Error *error)
{
    if (!save_create(call->operands.items[1], (Start){town->start, town->restart}, town->start,
                     cli_progress(), error))
        return false;
    Error what;
    error_set(&what, "This is where the save's replay starts: %s%s.",
              town->restart ? "not its founding, since " : "its founding",
              town->restart ? town->restart : "");
    cli_print_state(call, town->start, json_pack("{ss?}", "restart", town->restart), what.text);
    return true;
}

static bool replay_town(const Call *call, TownCopy *town, Replay replay, Error *error)
{
    World *start = world_copy_tables(town->start);
    bool ok = replay_log(&replay, town->world, error) &&
              (call->operands.count < 2 ||
               save_create(call->operands.items[1], (Start){start, town->restart},
                           replay.runner.world, cli_progress(), error));
    if (ok)
        report(call, town, &replay, world_tick(start));
    world_free(start);
    return ok;
}

static ExitStatus run(Call *call)
{
    int64_t threads;
    Moment moment = {-1, -1};
    bool unchecked = false, start = false;
    const Option options[] = {
        {"tick", "N", "stop at this tick (default: the save's)", OPTION_INT, &moment.tick, 0,
         TICK_MAX},
        {"day", "N", "stop as this day begins", OPTION_INT, &moment.day, 0, INT32_MAX},
        {"start", NULL, "only write the town as it started to OUT", .value = &start},
        {"unchecked", NULL, "go on where the recorded hashes differ", .value = &unchecked},
        cli_threads_option(&threads),
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    if ((moment.tick >= 0) + (moment.day >= 0) + start > 1)
        return cli_misuse(call, "give only one of --tick, --day and --start");
    if (start && call->operands.count < 2)
        return cli_misuse(call, "--start needs SAVE OUT");

    TownCopy town;
    Error error;
    if ((call->operands.count > 1 && !save_can_create(call->operands.items[1], &error)) ||
        !town_copy(&town, call->operands.items[0], COPY_START, cli_progress(), &error))
        return cli_fail(&error);
    Replay replay = {.runner = runner_new(town.start, (int)threads),
                     .progress = cli_progress(),
                     .original = unchecked ? NULL : town.world};
    bool ok = start ? keep_start(call, &town, &error)
                    : moment_find(moment, &town, &replay.last_tick, &error) &&
                          replay_town(call, &town, replay, &error);
    runner_free(&replay.runner);
    town_copy_free(&town);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand replay_subcommand = {
    .name = "replay",
    .operands = "SAVE [OUT]",
    .summary = "Rebuild a town from its start and its command log, checking each day.",
    .details = "It needs nothing but the save, and names the first day and table that differ. With "
               "OUT, it keeps the result as a new save.",
    .examples = EXAMPLES(
        {"Verify a town's whole history.", "borough replay town.db"},
        {"Get the town back as it was on day 2.", "borough replay town.db earlier.db --day 2"}),
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};

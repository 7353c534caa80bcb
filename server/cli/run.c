#include "cli/cli.h"
#include "cli/trip_file.h"
#include "common/log.h"
#include "common/stopwatch.h"
#include "game/briefing.h"
#include "protocol/wire.h"
#include "run/runner.h"
#include "run/town.h"

/* A long run saves as it goes, so that a crash loses little and history leaves memory. */
#define SAVE_EVERY_S 60.0

typedef struct {
    int64_t first_tick, last_tick;
} Stretch;

static Stretch stretch_of(const World *world, int64_t days, int64_t ticks)
{
    if (days > 0) {
        int64_t today = world->world.day_ticks[0], later = world->rules->clock.day_ticks;
        ticks = today - world->world.day_tick[0] + (days - 1) * (later ? later : today);
    }
    return (Stretch){world_tick(world), world_tick(world) + (ticks > 0 ? ticks : 0)};
}

static bool advance(Town *town, Runner *runner, Stretch stretch, int signals, Error *error)
{
    double save_at_s = stopwatch_s() + SAVE_EVERY_S, look_at_s = 0;
    for (int64_t tick = stretch.first_tick; tick < stretch.last_tick; tick++) {
        if (!runner_tick(runner, error))
            log_line("%s", error->text);
        double now_s = tick % 16 == 0 ? stopwatch_s() : 0;
        if (now_s <= look_at_s)
            continue;
        look_at_s = now_s + 0.05;
        progress_report(cli_progress(), "Running",
                        (double)(tick - stretch.first_tick) /
                            (double)(stretch.last_tick - stretch.first_tick));
        if (cli_signalled(signals))
            return town_save(town, error) &&
                   error_set(error, "interrupted; the town is saved at tick %lld",
                             (long long)world_tick(town->world));
        if (!town_shed_travel(town, error))
            return false;
        if (now_s >= save_at_s) {
            /* A reader's lock is no reason to stop; the last save reports what persists. */
            if (!town_save(town, error) && save_is_ahead(town->save))
                return false;
            save_at_s = stopwatch_s() + SAVE_EVERY_S;
        }
    }
    return town_save(town, error);
}

static json_t *mean(double sum, uint64_t count)
{
    return count ? json_real(sum / (double)count) : json_null();
}

static void report(const Call *call, const World *world, Tally tally)
{
    double travel_s = (double)tally.travel_ticks * WIRE_TICK_S;
    Text text = {0};
    text_append(&text, "%llu trips by vehicle began and %llu ended",
                (unsigned long long)tally.trips, (unsigned long long)tally.arrived);
    if (tally.arrived)
        text_append(&text, ", taking %.0f s for %.0f m on average",
                    travel_s / (double)tally.arrived, tally.route_m / (double)tally.arrived);
    text_append(&text, "; %llu found no way.", (unsigned long long)tally.unroutable);
    bool playing = world->scenario.rows.count > 0;
    if (playing) {
        text_append(&text, "\n");
        briefing_write(&text, world);
    }
    cli_print_state(
        call, world,
        json_pack("{sI sI sI sI so so ss*}", "vehicle_steps", (json_int_t)tally.vehicle_steps,
                  "trips", (json_int_t)tally.trips, "unroutable", (json_int_t)tally.unroutable,
                  "arrived", (json_int_t)tally.arrived, "mean_travel_s",
                  mean(travel_s, tally.arrived), "mean_route_m", mean(tally.route_m, tally.arrived),
                  "scenario",
                  playing ? enum_scenario_outcome.values[world->scenario.outcome[0]] : NULL),
        text.items);
    vec_free(&text);
}

static ExitStatus run(Call *call)
{
    int64_t days = -1, ticks = -1, threads;
    const char *trips = NULL;
    const Option options[] = {
        {"days", "N", "run to the Nth midnight", OPTION_INT, &days, 0, 1000000},
        {"ticks", "N", "run this many ticks of 0.5 s", OPTION_INT, &ticks, 0, INT64_C(1) << 40},
        {"trips", "CSV", "trips or hourly flows to add, between nodes or coordinates", OPTION_TEXT,
         .value = &trips},
        cli_threads_option(&threads),
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    if ((days < 0) == (ticks < 0))
        return cli_misuse(call, "run needs either --days or --ticks");

    Town town;
    Error error;
    if (!town_open(&town, call->operands.items[0], SAVE_WRITE, cli_progress(), &error))
        return cli_fail(&error);
    int signals = cli_catch_signals();
    Runner runner = runner_new(town.world, (int)threads);
    bool ok = (!trips || trip_file_apply(town.world, trips, cli_progress(), &error)) &&
              advance(&town, &runner, stretch_of(town.world, days, ticks), signals, &error);
    if (ok)
        report(call, town.world, sim_tally(runner.sim));
    runner_free(&runner);
    town_close(&town);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand run_subcommand = {
    .name = "run",
    .operands = "SAVE",
    .summary = "Advance a stopped town as fast as possible, by --days or --ticks.",
    .details =
        "It saves as it goes, and when it is interrupted. A file of trips has depart_s, or "
        "hour and vehicles; and from_node and to_node, or from_lon, from_lat, to_lon and to_lat, "
        "or the same with x and y in metres. It may make up to 10,000,000 trips.",
    .examples = EXAMPLES({"Let a month pass.", "borough run town.db --days 30"},
                         {"Drive a list of trips for half an hour, and measure them.",
                          "borough run town.db --ticks 3600 --trips trips.csv --json"}),
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};

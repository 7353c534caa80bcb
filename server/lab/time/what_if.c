#include "lab/time/what_if.h"
#include "common/log.h"
#include "common/stopwatch.h"
#include "lab/time/figures.h"
#include "run/runner.h"
#include "world/society.h"

typedef struct {
    Runner runner;
    double figures[FIGURES], own_budget; /* As of its last midnight. */
} Future;

static bool reach_midnight(Future *future, double deadline_s)
{
    const World *world = future->runner.world;
    for (uint32_t day = world_day(world); world_day(world) == day;) {
        if (world_tick(world) % 64 == 0 && stopwatch_s() > deadline_s)
            return false;
        Error error;
        if (!runner_tick(&future->runner, &error))
            log_line("%s", error.text);
    }
    return true;
}

static void add_row(json_t *rows, FigureInfo info, double without, double with)
{
    double difference = round((with - without) * 10) / 10;
    json_array_append_new(rows, json_pack("[ssfffs]", info.name, info.unit, without, with,
                                          difference + 0.0,
                                          difference == 0                ? "same"
                                          : difference * info.better > 0 ? "better"
                                                                         : "worse"));
}

static json_t *tabulate(const Future futures[2], bool has_district)
{
    json_t *rows = json_array();
    for (Figure figure = 0; figure < FIGURES; figure++) {
        add_row(rows, figure_infos[figure], futures[0].figures[figure], futures[1].figures[figure]);
        if (figure == FIGURE_BUDGET && has_district)
            add_row(rows, (FigureInfo){"your district's budget", "$", 1}, futures[0].own_budget,
                    futures[1].own_budget);
    }
    return rows;
}

static json_t *run_both(World *without, World *with, const WhatIf *what_if, Progress *progress,
                        Error *error)
{
    Row steward = steward_named(with, what_if->player.name);
    Row district = steward == NO_ROW
                       ? NO_ROW
                       : table_row(&with->district.rows, with->steward.district[steward]);
    double deadline_s = stopwatch_s() + what_if->seconds;
    json_int_t tick = world_tick(with), days = 0;
    Future futures[] = {{.runner = runner_new(without, what_if->threads)},
                        {.runner = runner_new(with, what_if->threads)}};
    for (; days < what_if->days && reach_midnight(&futures[0], deadline_s) &&
           reach_midnight(&futures[1], deadline_s);
         days++) {
        progress_report(progress, "Running", (double)(days + 1) / (double)what_if->days);
        for (Future *future = futures; future < futures + 2; future++) {
            figures_take(future->runner.world, future->figures);
            if (district != NO_ROW)
                future->own_budget =
                    round(district_balance(future->runner.world, district) * 10) / 10;
        }
    }
    runner_free(&futures[0].runner);
    runner_free(&futures[1].runner);
    if (days == 0) {
        error_set(error, "the copies did not reach midnight in %.0f s", what_if->seconds);
        return NULL;
    }
    return json_pack("{sI sI s[ssssss] so sb}", "tick", tick, "days", days, "columns", "measure",
                     "unit", "without", "with", "difference", "verdict", "rows",
                     tabulate(futures, district != NO_ROW), "more", days < what_if->days);
}

json_t *what_if_run(World *world, const WhatIf *what_if, Progress *progress, Error *error)
{
    /* With its history, since a scenario's queries may read `daily`. */
    World *changed = sketch_try(what_if->sketch, world, true, what_if->player, error);
    json_t *table = changed ? run_both(world, changed, what_if, progress, error) : NULL;
    world_free(changed);
    return table;
}

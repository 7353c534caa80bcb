#include "lab/calibration/calibration.h"
#include "lab/study/future.h"
#include "world/rule_table.h"
#include "world/week.h"

/* Another day is run only if it is expected to take this share off the cost, and this much. */
#define WORTH_A_DAY_SHARE 0.1
#define WORTH_A_DAY 3.0

static void add_hour(void *context, const World *world)
{
    CalibrationDay *day = context;
    if (day->modes.table)
        mode_fit_add_hour(&day->modes, world);
    if (day->counts.table)
        count_fit_add_hour(&day->counts, world);
}

/* Modes come first, as the car's constant bears on the counts. Returns how many there are. */
static size_t list_problems(const CalibrationDay *day, Problem problems[2])
{
    size_t count = 0;
    if (day->modes.table)
        problems[count++] = mode_fit_problem(&day->modes);
    if (day->counts.table)
        problems[count++] = count_fit_problem(&day->counts, !day->modes.table);
    return count;
}

static double cost_of(const CalibrationDay *day, const Parameters *parameters)
{
    Problem problems[2];
    double cost = 0;
    for (size_t i = 0, count = list_problems(day, problems); i < count; i++)
        cost += problem_cost(&problems[i], parameters);
    return cost;
}

static bool run_day(Calibration *calibration, const World *start, Parameters parameters,
                    Progress *progress, Error *error)
{
    CalibrationDay day = {{calibration->modes, calibration->town, .run_with = parameters},
                          .rules = parameters_as_rules(&parameters, &calibration->own_rules)};
    if (calibration->counts)
        day.counts = count_fit_new(calibration->counts, parameters);
    Future future = {0};
    bool ok = future_begin(&future, start, 0, &day.rules, calibration->threads, error);
    if (ok) {
        double done = (double)calibration->days.count, all = (double)calibration->most_days;
        future.watch = add_hour;
        future.context = &day;
        future_reach_midnight(&future, INFINITY,
                              (DayProgress){progress, "Calibrating", done / all, (done + 1) / all});
        if (calibration->modes)
            mode_fit_end_day(&day.modes, future.runner.world);
        day.cost = cost_of(&day, &parameters);
    }
    future_free(&future);
    vec_push(&calibration->days, day);
    return ok;
}

static bool fit(Calibration *calibration, const World *start, Progress *progress, Error *error)
{
    Parameters parameters = {0};
    for (;;) {
        if (!run_day(calibration, start, parameters, progress, error))
            return false;
        const CalibrationDay *days = calibration->days.items,
                             *day = &days[calibration->days.count - 1];
        if (day->cost < days[calibration->best].cost)
            calibration->best = calibration->days.count - 1;
        Problem problems[2];
        for (size_t i = 0, count = list_problems(day, problems); i < count; i++)
            problem_solve(&problems[i], &parameters);
        double best = days[calibration->best].cost;
        if ((int64_t)calibration->days.count == calibration->most_days ||
            best - cost_of(day, &parameters) < most(WORTH_A_DAY_SHARE * best, WORTH_A_DAY))
            return true;
    }
}

static bool begins_weekday(const World *world)
{
    return world->world.day_tick[0] == 0 && !world_is_weekend(world);
}

bool calibration_run(Calibration *calibration, Progress *progress, Error *error)
{
    const World *town = calibration->town;
    if (town->person.rows.count == 0)
        return error_set(error, "the town has no residents");
    if (calibration->counts && town->world.day_ticks[0] != TRUE_DAY_TICKS)
        return error_set(error, "counts need a true day; found the town with --study");
    world_read_rules(town, &calibration->own_rules);
    if (begins_weekday(town))
        return fit(calibration, town, progress, error);
    Future ahead = {0};
    bool ok = future_begin(&ahead, town, 0, NULL, calibration->threads, error);
    while (ok && !begins_weekday(ahead.runner.world))
        future_reach_midnight(&ahead, INFINITY,
                              (DayProgress){progress, "Running on to a weekday", 0, 1});
    ok = ok && fit(calibration, ahead.runner.world, progress, error);
    future_free(&ahead);
    return ok;
}

void calibration_free(Calibration *calibration)
{
    FOR_EACH (day, &calibration->days) {
        mode_fit_free(&day->modes);
        count_fit_free(&day->counts);
        rulebook_free(&day->rules);
    }
    vec_free(&calibration->days);
    rulebook_free(&calibration->own_rules);
}

#include "lab/study/paired_runs.h"
#include "base/pool.h"
#include "common/stopwatch.h"
#include "lab/study/future.h"

typedef struct {
    const PairedPlan *plan;
    Groups groups;
    Pool *pool;
    double deadline_s;
    DayProgress progress;
} Study;

typedef struct {
    Future future;
    TravelSums sums;
    bool in_part_day; /* It began after midnight, and has summed only the rest of that day. */
    double days;
    uint64_t unroutable_before;
    bool reached;
} Side;

typedef struct {
    Study *study;
    Side sides[2];
    /* As of the last midnight that both have reached. */
    Readings readings[2];
    double *volumes[2];
} Pair;

/* Part of a day stands for a day only if no whole one follows. */
static void begin_day(Side *side)
{
    if (side->in_part_day && side->days > 0) {
        travel_sums_free(&side->sums);
        side->sums = travel_sums_new(side->sums.town);
        side->unroutable_before = sim_tally(side->future.runner.sim).unroutable;
        side->days = 0;
        side->in_part_day = false;
    }
    side->days++;
}

static void run_sides(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    Pair *pair = context;
    for (size_t i = begin; i < end; i++) {
        Side *side = &pair->sides[i];
        begin_day(side);
        side->reached = future_reach_midnight(&side->future, pair->study->deadline_s,
                                              i == 0 ? pair->study->progress : (DayProgress){0});
    }
}

static void observe_side(Pair *pair, int i, const double *cost_min)
{
    const Side *side = &pair->sides[i];
    const PairedPlan *plan = pair->study->plan;
    uint64_t unroutable = sim_tally(side->future.runner.sim).unroutable - side->unroutable_before;
    readings_free(&pair->readings[i]);
    pair->readings[i] = readings_take(
        &(Observation){side->future.runner.world, &side->sums, side->days, (double)unroutable,
                       &pair->study->groups, cost_min, plan->own_district});
    FOR_ROWS (row, &plan->towns[i]->link)
        pair->volumes[i][row] = side->sums.volumes[row] / side->days;
}

static void observe(Pair *pair)
{
    const JourneyCosts *costs[] = {&pair->sides[0].sums.costs, &pair->sides[1].sums.costs};
    double cost_min[2][GROUPS] = {0};
    journey_costs_match(costs, &pair->study->groups, cost_min);
    for (int i = 0; i < 2; i++)
        observe_side(pair, i, cost_min[i]);
}

static bool pair_begin(Pair *pair, int64_t run, Error *error)
{
    const PairedPlan *plan = pair->study->plan;
    for (int i = 0; i < 2; i++) {
        Side *side = &pair->sides[i];
        side->sums = travel_sums_new(plan->towns[i]);
        side->in_part_day = plan->towns[i]->world.day_tick[0] > 0;
        pair->volumes[i] = memory_new(plan->towns[i]->link.rows.end, sizeof(double));
        if (!future_begin(&side->future, plan->towns[i], run, NULL,
                          plan->threads > 1 ? plan->threads / 2 : 1, error))
            return false;
        side->future.watch = travel_sums_add_hour;
        side->future.context = &side->sums;
    }
    return true;
}

static void pair_free(Pair *pair)
{
    for (int i = 0; i < 2; i++) {
        future_free(&pair->sides[i].future);
        travel_sums_free(&pair->sides[i].sums);
        readings_free(&pair->readings[i]);
        free(pair->volumes[i]);
    }
}

/* Returns how many days it ran. It begins none that it expects to end after `wish_s`, but the
 * first.
 */
static int64_t pair_run(Pair *pair, int64_t run, int64_t days, double wish_s)
{
    Study *study = pair->study;
    double steps = (double)(study->plan->runs * days), last_took_s = 0;
    int64_t day = 0;
    for (; day < days && (day == 0 || stopwatch_s() + last_took_s < wish_s); day++) {
        double began_s = stopwatch_s();
        study->progress.from = (double)(run * days + day) / steps;
        study->progress.to = study->progress.from + 1 / steps;
        pool_run(study->pool, 2, 1, run_sides, pair);
        if (!pair->sides[0].reached || !pair->sides[1].reached)
            break;
        observe(pair);
        last_took_s = stopwatch_s() - began_s;
    }
    return day;
}

/* The first pair settles how many days all of them run. */
static bool run_pairs(PairedRuns *result, Study *study, Error *error)
{
    const PairedPlan *plan = study->plan;
    double first_wish_s = stopwatch_s() + 0.8 * plan->seconds / (double)plan->runs;
    for (bool in_time = true; in_time && result->runs < plan->runs;) {
        Pair pair = {.study = study};
        bool ok = pair_begin(&pair, result->runs, error);
        if (ok && result->runs == 0)
            in_time = (result->days = pair_run(&pair, 0, plan->days, first_wish_s)) > 0;
        else if (ok)
            in_time = pair_run(&pair, result->runs, result->days, INFINITY) == result->days;
        if (ok && in_time) {
            effects_add_pair(&result->effects, pair.readings);
            volume_changes_add_pair(&result->volumes, pair.volumes);
            result->runs++;
        }
        pair_free(&pair);
        if (!ok)
            return false;
    }
    return result->runs > 0 ||
           error_set(error, "the copies did not reach midnight in %.0f s", plan->seconds);
}

bool paired_runs_make(PairedRuns *result, const PairedPlan *plan, Progress *progress, Error *error)
{
    Study study = {plan,
                   groups_of(plan->towns[0]),
                   plan->threads > 1 ? pool_new(2) : NULL,
                   stopwatch_s() + plan->seconds,
                   {progress, .stage = "Running pairs"}};
    *result = (PairedRuns){.volumes = volume_changes_new(plan->towns)};
    bool ok = run_pairs(result, &study, error);
    result->cut_short = result->days < plan->days || result->runs < plan->runs;
    if (study.pool)
        pool_free(study.pool);
    groups_free(&study.groups);
    return ok;
}

void paired_runs_free(PairedRuns *result)
{
    effects_free(&result->effects);
    volume_changes_free(&result->volumes);
}

json_t *paired_runs_tabulate(const PairedRuns *result)
{
    json_t *table = effects_tabulate(&result->effects);
    json_object_set_new(table, "days", json_integer(result->days));
    json_object_set_new(table, "runs", json_integer(result->runs));
    json_object_set_new(table, "more", json_boolean(result->cut_short));
    json_object_set_new(table, "volumes", volume_changes_list(&result->volumes));
    return table;
}

#include "lab/calibration/mode_fit.h"
#include "sim/travel/riding/planner.h"
#include "world/plans.h"

#define LEAST_JOURNEYS 30
#define LEAST_WEIGHT 0.2
/* Gaps beyond this count more than in proportion, since a fit is judged by its worst. */
#define WIDE_GAP 2.0

static bool band_holds(const Band *band, double distance_m)
{
    return distance_m >= band->from_m && distance_m < band->to_m;
}

void mode_fit_add_hour(ModeFit *fit, const World *world)
{
    const JourneyTable *journey = &world->journey;
    FOR_ROWS (row, journey) {
        if (!journey->person[row] || journey->mode[row] >= SURVEYED_MODES)
            continue;
        for (size_t band = 0; band < fit->table->count; band++) {
            if (!band_holds(&fit->table->items[band], journey->distance_m[row]))
                continue;
            fit->simulated.percent[band][journey->mode[row]]++;
            fit->journeys[band]++;
            fit->metres[band] += journey->distance_m[row];
            fit->beyond_m[band] += journey->beyond_m[row];
        }
    }
    diaries_add(&fit->diaries, world);
}

typedef struct {
    Router router;
    const World *world;
    const DiaryTours *tours;
    ByMode *losses;
} Weighing;

static void weigh_some(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    Weighing *weighing = context;
    for (size_t i = begin; i < end; i++) {
        Tour tour = weighing->tours->items[i].tour;
        tour.companions = weighing->tours->items[i].companions;
        tour_losses(&weighing->router, weighing->world, &tour, weighing->losses[i].of);
    }
}

/* The caller frees them. */
static ByMode *weigh_under(World *world, const DiaryTours *tours, ChoiceRules rules)
{
    Weighing weighing = {.world = world, tours, memory_new(tours->count, sizeof(ByMode))};
    world->rules->choice = rules;
    router_run(world, NULL, tours->count, weigh_some, &weighing);
    router_free(&weighing.router);
    return weighing.losses;
}

static ByMode excess(ByMode more, ByMode less)
{
    for (Mode mode = 0; mode < MODES; mode++)
        more.of[mode] = isfinite(more.of[mode] - less.of[mode]) ? more.of[mode] - less.of[mode] : 0;
    return more;
}

/* Losses are linear in the rates, so doubling one shows its part. */
static void weigh_tours(ModeFit *fit, World *world, const DiaryTours *tours)
{
    ChoiceRules own = world->rules->choice, slow_walks = own, slow_rides = own;
    slow_walks.walk_minute *= 2;
    slow_rides.bicycle_minute *= 2;
    slow_rides.car_minute *= 2;
    slow_rides.transit_minute *= 2;
    planner_refresh(world);
    ByMode *walking = weigh_under(world, tours, slow_walks);
    ByMode *riding = weigh_under(world, tours, slow_rides);
    ByMode *all = weigh_under(world, tours, own);
    for (size_t i = 0; i < tours->count; i++)
        vec_push(&fit->losses,
                 (TourLosses){all[i], excess(walking[i], all[i]), excess(riding[i], all[i]),
                              tours->items[i].tour.companion_count > 0});
    free(all);
    free(riding);
    free(walking);
}

/* `change` is from the parameters of the day. All are 0 if it has no way. */
static ByMode chances_of(const TourLosses *losses, const Parameters *change)
{
    const double *by = change->of;
    const double worth[MODES] = {[MODE_BICYCLE] = by[FIT_BICYCLE],
                                 [MODE_CAR] =
                                     by[FIT_CAR] + losses->has_company * by[FIT_CAR_WITH_COMPANY],
                                 [MODE_TRANSIT] = by[FIT_TRANSIT]};
    double walking = exp(by[FIT_WALK_MINUTE]) - 1, best = INFINITY, sum = 0;
    ByMode chances;
    for (Mode mode = 0; mode < MODES; mode++) {
        FitParameter rate = mode == MODE_BICYCLE ? FIT_BICYCLE_MINUTE
                            : mode == MODE_CAR   ? FIT_CAR_MINUTE
                                                 : FIT_TRANSIT_MINUTE;
        chances.of[mode] = losses->all.of[mode] - worth[mode] + losses->walking.of[mode] * walking +
                           losses->riding.of[mode] * (exp(by[rate]) - 1);
        best = least(best, chances.of[mode]);
    }
    for (Mode mode = 0; mode < MODES; mode++)
        sum += chances.of[mode] = isinf(chances.of[mode]) ? 0 : exp(best - chances.of[mode]);
    for (Mode mode = 0; mode < MODES && sum > 0; mode++)
        chances.of[mode] /= sum;
    return chances;
}

/* How a journey would be recorded, if that were chosen for its tour. */
static Mode recorded_as(const DiaryEntry *entry, Mode chosen)
{
    if (chosen == MODE_CAR && entry->follows)
        return MODE_PASSENGER;
    return chosen == MODE_WALK && entry->beyond_m > 0 ? MODE_TRANSIT : chosen;
}

/* How many times likelier than on the day is what has this chance in the town's own rules. */
static double likelier(const ModeFit *fit, const Parameters *parameters, FitParameter by,
                       double own)
{
    return own > 0
               ? least(own * exp(parameters->of[by]), 1) / least(own * exp(fit->run_with.of[by]), 1)
               : 1;
}

/* How many such journeys there would be for each on the day. */
typedef struct {
    double of[PARTY_KINDS][PURPOSES];
} Weights;

static Weights weights_under(const ModeFit *fit, const Parameters *parameters)
{
    double counts[PARTY_KINDS] = {0};
    FOR_EACH (entry, &fit->diaries)
        counts[entry->party]++;
    double taken = likelier(fit, parameters, FIT_ESCORTS, fit->town->rules->escorts.most_share);
    Weights weights;
    for (Purpose purpose = 0; purpose < PURPOSES; purpose++) {
        weights.of[PARTY_SETTLED][purpose] = 1;
        weights.of[PARTY_JOINED][purpose] =
            may_be_joined(purpose)
                ? likelier(fit, parameters, FIT_JOINING, purpose_rules(fit->town, purpose)->joining)
                : 1;
        weights.of[PARTY_ESCORTED][purpose] = taken;
        weights.of[PARTY_UNESCORTED][purpose] =
            most(1 - (taken - 1) * counts[PARTY_ESCORTED] / most(counts[PARTY_UNESCORTED], 1), 0);
    }
    return weights;
}

static Shares sample_shares(const ModeFit *fit, const Parameters *parameters)
{
    Parameters change;
    for (FitParameter i = 0; i < FIT_PARAMETERS; i++)
        change.of[i] = parameters->of[i] - fit->run_with.of[i];
    ByMode *chances = memory_new(fit->losses.count, sizeof *chances);
    for (size_t tour = 0; tour < fit->losses.count; tour++)
        chances[tour] = chances_of(&fit->losses.items[tour], &change);

    Shares shares = {0};
    Weights weights = weights_under(fit, parameters);
    FOR_EACH (entry, &fit->diaries) {
        double weight = weights.of[entry->party][entry->outing];
        for (size_t band = 0; band < fit->table->count; band++) {
            if (!band_holds(&fit->table->items[band], entry->distance_m))
                continue;
            for (Mode mode = 0; mode < (Mode)SURVEYED_MODES; mode++) {
                if (entry->tour == NO_TOUR)
                    shares.percent[band][mode] += weight * (mode == entry->mode);
                else
                    shares.percent[band][recorded_as(entry, mode)] +=
                        weight * chances[entry->tour].of[mode];
            }
        }
    }
    free(chances);
    for (size_t band = 0; band < fit->table->count; band++)
        mode_table_share_out(fit->table, shares.percent[band]);
    return shares;
}

void mode_fit_end_day(ModeFit *fit, World *world)
{
    DiaryTours tours = diaries_find_tours(&fit->diaries, world);
    weigh_tours(fit, world, &tours);
    vec_free(&tours);
    for (size_t band = 0; band < fit->table->count; band++)
        mode_table_share_out(fit->table, fit->simulated.percent[band]);
    fit->sampled = sample_shares(fit, &fit->run_with);
}

bool mode_fit_covers(const ModeFit *fit, size_t band)
{
    return fit->journeys[band] >= LEAST_JOURNEYS;
}

/* A band counts for as much of its distance as lies on the map, since the rest is only sketched. */
static double weight_of(const ModeFit *fit, size_t band)
{
    return mode_fit_covers(fit, band)
               ? most(1 - fit->beyond_m[band] / most(fit->metres[band], 1), LEAST_WEIGHT)
               : 0;
}

static void find_errors(const void *context, const Parameters *parameters, double *errors)
{
    const ModeFit *fit = context;
    Shares sampled = sample_shares(fit, parameters);
    double heaviest = LEAST_WEIGHT;
    for (size_t band = 0; band < fit->table->count; band++)
        heaviest = most(heaviest, weight_of(fit, band));
    for (size_t band = 0; band < fit->table->count; band++) {
        double weight = weight_of(fit, band) / heaviest;
        for (size_t mode = 0; mode < SURVEYED_MODES; mode++) {
            double foreseen = fit->simulated.percent[band][mode] + sampled.percent[band][mode] -
                              fit->sampled.percent[band][mode];
            double gap = weight * (foreseen - fit->table->items[band].percent[mode]);
            *errors++ = gap * sqrt(hypot(1, gap / WIDE_GAP));
        }
    }
}

Problem mode_fit_problem(const ModeFit *fit)
{
    Problem problem = {.error_count = fit->table->count * SURVEYED_MODES, find_errors, fit};
    for (FitParameter i = 0; i < FIT_THROUGH; i++)
        problem.is_free[i] = true;
    /* Only several bands tell a rate from a constant, and only passengers tell of company. */
    for (FitParameter i = FIT_WALK_MINUTE; i <= FIT_TRANSIT_MINUTE; i++)
        problem.is_free[i] = fit->table->count > 1;
    problem.is_free[FIT_JOINING] = problem.is_free[FIT_ESCORTS] =
        problem.is_free[FIT_CAR_WITH_COMPANY] = fit->table->has[MODE_PASSENGER];
    return problem;
}

void mode_fit_free(ModeFit *fit)
{
    vec_free(&fit->diaries);
    vec_free(&fit->losses);
}

#include "lab/calibration/count_fit.h"
#include "world/gateways.h"

/* The logit's elasticity to the car's constant: the share of those with a car who leave it at home.
 */
#define CAR_ELASTICITY 0.2
/* A count that is further out than this pulls no harder, as no parameter is likely to explain it.
 */
#define OUTLYING_GEH 5.0
/* Neighbouring counts repeat each other, so more than this many weigh no more in all. */
#define COUNTS_WEIGHED 200.0

CountFit count_fit_new(const CountTable *table, Parameters run_with)
{
    CountFit fit = {table, run_with, .vehicles = memory_new(table->count, sizeof *fit.vehicles)};
    for (size_t i = table->count; i > 0; i--)
        map_set(&fit.firsts, table->items[i - 1].link, (uint32_t)i);
    return fit;
}

void count_fit_free(CountFit *fit)
{
    free(fit->vehicles);
    map_free(&fit->firsts);
    map_free(&fit->purposes);
}

static Row gateway_at(const World *world, Id building)
{
    Row row = find_of(world, building, building);
    return row == NO_ROW ? NO_ROW : gateway_of(world, row);
}

static bool is_motorway(const World *world, Row gateway)
{
    return gateway != NO_ROW && world->gateway.kind[gateway] == ROAD_MOTORWAY;
}

static Source residents_source(Purpose purpose, bool beyond)
{
    if (purpose == PURPOSE_LEISURE || purpose == PURPOSE_VISIT)
        return beyond ? SOURCE_OUTINGS_BEYOND : SOURCE_OUTINGS;
    if (purpose >= PURPOSE_SHOPPING && purpose <= PURPOSE_HEALTH)
        return beyond ? SOURCE_ERRANDS_BEYOND : SOURCE_ERRANDS;
    return SOURCE_DUTIES;
}

static Source source_of(CountFit *fit, const World *world, Row row)
{
    const DriveTable *drive = &world->drive;
    Purpose purpose = drive->purpose[row];
    Row from = gateway_at(world, (Id)drive->origin[row]),
        to = gateway_at(world, (Id)drive->destination[row]);
    if (purpose == PURPOSE_THROUGH)
        return is_motorway(world, from) && is_motorway(world, to) ? SOURCE_MOTORWAY_THROUGH
                                                                  : SOURCE_LESSER_THROUGH;
    if (!drive->person[row])
        return purpose == PURPOSE_SHOPPING || purpose == PURPOSE_VISIT ? SOURCE_VISITORS
                                                                       : SOURCE_OTHER;
    if (purpose != PURPOSE_HOME)
        map_set(&fit->purposes, drive->person[row], purpose);
    return residents_source(map_get(&fit->purposes, drive->person[row]),
                            from != NO_ROW || to != NO_ROW);
}

static void add_passage(CountFit *fit, Leg leg, uint8_t hour, Source source)
{
    const CountTable *table = fit->table;
    Id link = (Id)abs(leg);
    for (size_t i = map_get(&fit->firsts, link);
         i > 0 && i <= table->count && table->items[i - 1].link == link; i++) {
        const TrafficCount *count = &table->items[i - 1];
        fit->vehicles[i - 1][source] +=
            count->heading * leg >= 0 && (count->hour == WHOLE_DAY || count->hour == hour);
    }
}

void count_fit_add_hour(CountFit *fit, const World *world)
{
    const DriveTable *drive = &world->drive;
    FOR_ROWS (row, drive) {
        Source source = source_of(fit, world, row);
        Route route = table_route(&drive->rows, drive->route[row]);
        FOR_EACH (leg, &route)
            add_passage(fit, *leg, drive->hour[row], source);
    }
    const JourneyTable *journey = &world->journey;
    FOR_ROWS (row, journey) {
        if (journey->person[row] && journey->mode[row] == MODE_CAR)
            fit->journeys[residents_source(journey->purpose[row], journey->beyond_m[row] > 0)]++;
    }
}

double count_fit_simulated(const CountFit *fit, size_t count)
{
    double sum = 0;
    for (Source source = 0; source < SOURCES; source++)
        sum += fit->vehicles[count][source];
    return sum;
}

/* What the places beyond gain, those in town lose. */
static void share_between(const CountFit *fit, double factors[SOURCES], Source in_town, double all,
                          double draw)
{
    double beyond =
        fit->journeys[in_town + 1] / most(fit->journeys[in_town] + fit->journeys[in_town + 1], 1);
    factors[in_town] = all / (1 - beyond + beyond * draw);
    factors[in_town + 1] = factors[in_town] * draw;
}

static void find_factors(const CountFit *fit, const Parameters *parameters, double factors[SOURCES])
{
    double times[FIT_PARAMETERS];
    for (FitParameter i = 0; i < FIT_PARAMETERS; i++)
        times[i] = exp(parameters->of[i] - fit->run_with.of[i]);
    double driving = pow(times[FIT_CAR], CAR_ELASTICITY);
    factors[SOURCE_OTHER] = 1;
    factors[SOURCE_MOTORWAY_THROUGH] = times[FIT_THROUGH];
    factors[SOURCE_LESSER_THROUGH] = times[FIT_THROUGH] * times[FIT_LESSER_THROUGH];
    factors[SOURCE_VISITORS] = times[FIT_VISITORS];
    factors[SOURCE_DUTIES] = driving;
    share_between(fit, factors, SOURCE_ERRANDS, driving, times[FIT_DRAW]);
    share_between(fit, factors, SOURCE_OUTINGS, driving * times[FIT_OUTINGS], times[FIT_DRAW]);
}

static void find_errors(const void *context, const Parameters *parameters, double *errors)
{
    const CountFit *fit = context;
    double factors[SOURCES], weight = sqrt(least(COUNTS_WEIGHED / (double)fit->table->count, 1));
    find_factors(fit, parameters, factors);
    for (size_t i = 0; i < fit->table->count; i++) {
        const TrafficCount *count = &fit->table->items[i];
        double foreseen = 0;
        for (Source source = 0; source < SOURCES; source++)
            foreseen += fit->vehicles[i][source] * factors[source];
        double geh = count->held_out ? 0 : count_signed_geh(count, foreseen);
        errors[i] = weight * geh / sqrt(hypot(1, geh / OUTLYING_GEH));
    }
}

Problem count_fit_problem(const CountFit *fit, bool may_move_car)
{
    Problem problem = {{[FIT_CAR] = may_move_car}, fit->table->count, find_errors, fit};
    for (FitParameter i = FIT_THROUGH; i < FIT_PARAMETERS; i++)
        problem.is_free[i] = true;
    return problem;
}

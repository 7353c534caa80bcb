/* Each mode's unexplained worth is drawn first. That makes the choice a search for the best, in
 * which a mode that could not win even as the crow flies needs no route. */
#include "sim/travel/choice.h"
#include "base/maths.h"
#include "sim/people/person.h"
#include "sim/travel/walking.h"
#include "world/land.h"
#include "world/riders.h"
#include <string.h>

/* With no road or path between, people cross this much open ground. */
#define ACROSS_COUNTRY_M 300.0
/* Nobody thinks of any other way for a round trip of no longer journeys than this. */
#define NEXT_DOOR_M 100.0
#define LONGEST_WALK_M 20000.0
#define MOST_HASTE 2.5

enum {
    CARRIED_UNTIL_YEARS = 7, /* On another's bicycle. */
    JOURNEYS_MAX = TOUR_STOPS_MAX + 1,
};

typedef struct {
    Router *router;
    const World *world;
    const ChoiceRules *rules;
    const Tour *tour;
    size_t journeys;
    Row buildings[JOURNEYS_MAX + 1];
    double straight_m[JOURNEYS_MAX];
    double per_cent;
} Chooser;

/* All losses are summed over the tour's journeys. */
typedef struct {
    Mode mode;
    double fixed;               /* What does not depend on the routes, */
    double least[JOURNEYS_MAX]; /* and the least that each of those can add. */
    double least_total;
} Option;

double beyond_s(const World *world, Mode mode, double metres)
{
    const Rules *rules = world->rules;
    double kmh = mode == MODE_CAR || mode == MODE_PASSENGER ? rules->choice.car_beyond_kmh
                 : mode == MODE_BICYCLE ? rules->vehicle[VEHICLE_BICYCLE].top_kmh
                                        : rules->choice.transit_beyond_kmh;
    return metres * 3.6 / kmh;
}

static VehicleKind kind_of(Mode mode)
{
    return mode == MODE_CAR ? VEHICLE_CAR : VEHICLE_BICYCLE;
}

static double per_second(const ChoiceRules *rules, Mode mode)
{
    return (mode == MODE_WALK      ? rules->walk_minute
            : mode == MODE_BICYCLE ? rules->bicycle_minute
            : mode == MODE_CAR     ? rules->car_minute
                                   : rules->transit_minute) /
           60;
}

/* Gumbel's, and the same whenever they go to that place, so people have habits. */
static double unexplained_worth(const Chooser *chooser, Mode mode)
{
    const World *world = chooser->world;
    Luck luck =
        luck_for(world_seed(world), "taste", (uint64_t)world->person.luck[chooser->tour->person],
                 (uint64_t)chooser->tour->stops[1].place * MODES + mode);
    return -maths_log(-maths_log(luck_between(&luck, 1e-12, 1 - 1e-12)));
}

static double worth_in_itself(const Chooser *chooser, Mode mode)
{
    const ChoiceRules *rules = chooser->rules;
    return mode == MODE_BICYCLE ? rules->bicycle
           : mode == MODE_CAR
               ? rules->car + (chooser->tour->companion_count ? rules->car_with_company : 0)
               : 0;
}

static double beyond_loss(const Chooser *chooser, Mode mode, double metres)
{
    if (metres <= 0)
        return 0;
    bool own = mode == MODE_CAR || mode == MODE_BICYCLE;
    double loss = beyond_s(chooser->world, mode, metres) *
                  per_second(chooser->rules, own ? mode : MODE_TRANSIT);
    return own ? loss + driving_cents(chooser->world, kind_of(mode), metres) * chooser->per_cent
               : loss - chooser->rules->transit;
}

static double parking_loss(const Chooser *chooser, Mode mode, size_t stop)
{
    ParkingOutlook parking =
        driving_outlook(chooser->world, chooser->tour->person, kind_of(mode),
                        chooser->buildings[stop], chooser->tour->stops[stop].stay_min);
    return parking.walk_s * per_second(chooser->rules, MODE_WALK) +
           parking.search_s * per_second(chooser->rules, mode) + parking.cents * chooser->per_cent;
}

static double least_loss(const Chooser *chooser, Mode mode, double straight_m)
{
    const World *world = chooser->world;
    double walking =
        straight_m / world->rules->travel.walk_m_per_s * per_second(chooser->rules, MODE_WALK);
    if (mode == MODE_WALK)
        return walking;
    if (mode == MODE_TRANSIT)
        return least(walking, -chooser->rules->transit);
    return straight_m * router_least_s_per_m(world, kind_of(mode)) *
               per_second(chooser->rules, mode) +
           driving_cents(world, kind_of(mode), straight_m) * chooser->per_cent;
}

static Option option_for(const Chooser *chooser, Mode mode)
{
    const TourStop *stops = chooser->tour->stops;
    Option option = {.mode = mode,
                     .fixed = -(worth_in_itself(chooser, mode) + unexplained_worth(chooser, mode)) *
                              (double)chooser->journeys};
    for (size_t i = 0; i < chooser->journeys; i++) {
        option.fixed += beyond_loss(chooser, mode, stops[i].beyond_m + stops[i + 1].beyond_m);
        if (mode == MODE_CAR || mode == MODE_BICYCLE)
            option.fixed += parking_loss(chooser, mode, i + 1);
        option.least[i] = least_loss(chooser, mode, chooser->straight_m[i]);
        option.least_total += option.least[i];
    }
    option.least_total += option.fixed;
    return option;
}

/* Each of these three gives one journey's loss, or INFINITY if there is no way under the limit. */

static double walk_loss(const Chooser *chooser, size_t i, double limit, Way *way)
{
    const World *world = chooser->world;
    /* In a short day, a walk is long the sooner. */
    double haste = least(LONG_COMMUTE_TICKS / long_commute_ticks(world), MOST_HASTE);
    double each_s = per_second(chooser->rules, MODE_WALK) * haste;
    double reach_m = least(limit / each_s * world->rules->travel.walk_m_per_s, LONGEST_WALK_M);
    if (chooser->straight_m[i] > reach_m ||
        !walking_find(chooser->router, world, foothold_of(world, chooser->buildings[i]),
                      foothold_of(world, chooser->buildings[i + 1]), reach_m, &way->walk))
        return INFINITY;
    return way->walk.seconds * each_s;
}

static double drive_loss(const Chooser *chooser, Mode mode, size_t i, double limit, Way *way)
{
    double each_s = per_second(chooser->rules, mode);
    if (!driving_plan(chooser->router, chooser->world, chooser->tour->person, kind_of(mode),
                      chooser->buildings[i], chooser->buildings[i + 1],
                      chooser->tour->stops[i + 1].stay_min, limit / each_s, &way->drive))
        return INFINITY;
    return way->drive.seconds * each_s +
           driving_cents(chooser->world, kind_of(mode), way->drive.metres) * chooser->per_cent;
}

/* When they expect to set out on one of the tour's journeys. */
static int64_t tick_of(const Chooser *chooser, size_t journey)
{
    const World *world = chooser->world;
    double ticks = 0;
    for (size_t i = 0; i < journey; i++)
        ticks += ticks_in(world, chooser->tour->stops[i + 1].stay_min) +
                 chooser->straight_m[i] * 3.6 / world->rules->travel.expected_kmh / TICK_S;
    return chooser->tour->tick + (int64_t)ticks;
}

static double ride_loss(const Chooser *chooser, size_t i, double limit, Way *way)
{
    const World *world = chooser->world;
    const Tour *tour = chooser->tour;
    RideQuery query = {
        .from = chooser->buildings[i],
        .to = chooser->buildings[i + 1],
        .may_cycle = tour->stops[i].place == world->person.home[tour->person] &&
                     !tour->companion_count && driving_has(world, tour->person, VEHICLE_BICYCLE),
        .bicycle_stop = bicycle_awaits(world, tour->person, tour->stops[i + 1].place),
        .tick = tick_of(chooser, i),
        .per_cent = chooser->per_cent * (double)(1 + tour->companion_count),
        .limit = limit + chooser->rules->transit,
    };
    return ride_plan(chooser->router, world, &query, &way->ride)
               ? way->ride.loss - chooser->rules->transit
               : INFINITY;
}

static double journey_loss(const Chooser *chooser, Mode mode, size_t i, double limit, Way *way)
{
    way->mode = mode;
    if (mode == MODE_CAR || mode == MODE_BICYCLE)
        return drive_loss(chooser, mode, i, limit, way);
    if (mode == MODE_WALK)
        return walk_loss(chooser, i, limit, way);
    if (chooser->journeys <= 2 && i == 0)
        return ride_loss(chooser, i, limit, way);
    /* One who goes by transit may walk some of the journeys. */
    double walking = walk_loss(chooser, i, limit, way),
           riding = ride_loss(chooser, i, least(limit, walking), way);
    way->mode = riding < walking ? MODE_TRANSIT : MODE_WALK;
    return least(walking, riding);
}

/* The way back from a single stop is taken to be as the way there, unless nothing runs by then. */
static bool is_mirrored(const Chooser *chooser, Mode mode)
{
    return chooser->journeys == 2 &&
           (mode != MODE_TRANSIT || ride_is_likely(chooser->world, chooser->buildings[1],
                                                   chooser->buildings[0], tick_of(chooser, 1)));
}

static double tour_loss(const Chooser *chooser, const Option *option, double limit, Way *first)
{
    bool mirrored = is_mirrored(chooser, option->mode), used = false;
    double total = option->least_total, times = mirrored ? 2 : 1;
    Way later = {0};
    for (size_t i = 0; i < (mirrored ? 1 : chooser->journeys) && total < limit; i++) {
        Way *way = i == 0 ? first : &later;
        double loss =
            journey_loss(chooser, option->mode, i, (limit - total) / times + option->least[i], way);
        total += (loss - option->least[i]) * times;
        used |= way->mode == option->mode;
    }
    way_free(&later);
    return used ? total : INFINITY;
}

static bool all_can_cycle(const Chooser *chooser)
{
    const Tour *tour = chooser->tour;
    for (size_t i = 0; i < tour->companion_count; i++) {
        Row person = tour->companions[i].person;
        if (chooser->world->person.age[person] < CARRIED_UNTIL_YEARS
                ? i > 1
                : !driving_has(chooser->world, person, VEHICLE_BICYCLE))
            return false;
    }
    return true;
}

static bool choose_among(const Chooser *chooser, const Mode *modes, size_t count, Way *way)
{
    Option options[MODES];
    for (size_t i = 0; i < count; i++) {
        Option option = option_for(chooser, modes[i]);
        size_t at = i;
        for (; at > 0 && options[at - 1].least_total > option.least_total; at--)
            options[at] = options[at - 1];
        options[at] = option;
    }
    double best = INFINITY;
    for (size_t i = 0; i < count && options[i].least_total < best; i++) {
        Way tried = {.found = true};
        double loss = tour_loss(chooser, &options[i], best, &tried);
        if (loss < best) {
            best = loss;
            way_free(way);
            *way = tried;
        } else {
            way_free(&tried);
        }
    }
    return way->found;
}

/* For one who has a vehicle with them, which needs no weighing. */
static bool drive_on(const Chooser *chooser, Mode mode, Way *way)
{
    way->mode = mode;
    way->found = driving_has(chooser->world, chooser->tour->person, kind_of(mode)) &&
                 drive_loss(chooser, mode, 0, INFINITY, way) < INFINITY;
    return way->found;
}

static void chooser_begin(Chooser *chooser, Router *router, const World *world, const Tour *tour)
{
    *chooser =
        (Chooser){router, world, &world->rules->choice, tour, .journeys = tour->stop_count - 1};
    for (size_t i = 0; i < tour->stop_count; i++)
        chooser->buildings[i] = table_row(&world->building.rows, tour->stops[i].place);
    for (size_t i = 0; i < chooser->journeys; i++)
        chooser->straight_m[i] = point_distance(building_point(world, chooser->buildings[i]),
                                                building_point(world, chooser->buildings[i + 1]));
}

static bool leaves_home(const World *world, const Tour *tour)
{
    return tour->stops[0].place == world->person.home[tour->person];
}

static bool stays_next_door(const Chooser *chooser)
{
    for (size_t i = 0; i < chooser->journeys; i++) {
        if (chooser->straight_m[i] > NEXT_DOOR_M || chooser->tour->stops[i + 1].beyond_m > 0)
            return false;
    }
    return true;
}

/* Returns how many they may choose among. */
static size_t list_modes(const Chooser *chooser, Mode modes[MODES])
{
    const World *world = chooser->world;
    Row person = chooser->tour->person;
    size_t count = 0;
    modes[count++] = MODE_WALK;
    if (stays_next_door(chooser))
        return count;
    if (world->transit.planner->trips.trips.count)
        modes[count++] = MODE_TRANSIT;
    if (!leaves_home(world, chooser->tour))
        return count;
    if (driving_has(world, person, VEHICLE_CAR))
        modes[count++] = MODE_CAR;
    if (driving_has(world, person, VEHICLE_BICYCLE) && all_can_cycle(chooser))
        modes[count++] = MODE_BICYCLE;
    return count;
}

void tour_losses(Router *router, const World *world, const Tour *tour, double losses[MODES])
{
    Chooser chooser;
    chooser_begin(&chooser, router, world, tour);
    chooser.per_cent = loss_per_cent(world, tour->person);
    for (Mode mode = 0; mode < MODES; mode++)
        losses[mode] = INFINITY;
    Mode modes[MODES];
    for (size_t i = 0, count = list_modes(&chooser, modes); i < count; i++) {
        Option option = option_for(&chooser, modes[i]);
        Way way = {0};
        losses[modes[i]] = tour_loss(&chooser, &option, INFINITY, &way) / (double)chooser.journeys +
                           unexplained_worth(&chooser, modes[i]);
        way_free(&way);
    }
}

void way_choose(Router *router, const World *world, const Tour *tour, Way *way)
{
    Chooser chooser;
    chooser_begin(&chooser, router, world, tour);
    way_free(way);
    Mode modes[MODES], kept = world->person.mode[tour->person];
    if (!leaves_home(world, tour) && (kept == MODE_CAR || kept == MODE_BICYCLE) &&
        drive_on(&chooser, kept, way))
        return;
    size_t count = list_modes(&chooser, modes);
    chooser.per_cent = loss_per_cent(world, tour->person);
    if (choose_among(&chooser, modes, count, way))
        return;
    /* Some later stop is out of reach, which need not keep them from this one. */
    if (chooser.journeys > 1) {
        chooser.journeys = 1;
        if (choose_among(&chooser, modes, count, way))
            return;
    }
    if (chooser.straight_m[0] <= ACROSS_COUNTRY_M) {
        way->found = true;
        way->mode = MODE_WALK;
        walking_plan_straight(&way->walk, building_point(world, chooser.buildings[0]),
                              building_point(world, chooser.buildings[1]));
    }
}

void way_free(Way *way)
{
    vec_free(&way->drive.itinerary.legs);
    vec_free(&way->walk.route.legs);
    memset(way, 0, sizeof *way);
}

#include "sim/travel/journey.h"
#include "base/luck.h"
#include "sim/people/activity.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/walking.h"
#include "world/land.h"

/* With no road or path between, people cross this much open ground. */
#define ACROSS_COUNTRY_M 300.0
#define LONGEST_WALK_M 20000.0
#define PULLING_OUT_S 4.0

enum {
    CYCLING_FROM_YEARS = 10,
    CYCLING_UNTIL_YEARS = 70,
    UNNOTICED_AT_KERB = 10, /* So many waiting to pull out put nobody off. */
};

/* One person's choice, so far. */
typedef struct {
    Router *router;
    const World *world;
    Journey *journey;
    Row origin, destination;
    Point from, to;
    double best_s;
    Luck taste; /* The same for life. */
} Choice;

static double liking(Choice *choice)
{
    return luck_between(&choice->taste, 0.75, 1.25);
}

/* A crowd that leaves one door at once, such as a city's newcomers, cannot all drive. */
static double kerb_wait_s(const World *world, const Place *from)
{
    double waiting = 0;
    FOR_EACH (spot, from)
        waiting += world->network.roads.items[spot->road].parked;
    return most(waiting - UNNOTICED_AT_KERB, 0) * PULLING_OUT_S;
}

static void consider_vehicle(Choice *choice, VehicleKind kind, double overhead_s, double weight)
{
    const World *world = choice->world;
    double least_s = point_distance(choice->from, choice->to) * router_least_s_per_m(world, kind);
    if (overhead_s + least_s >= choice->best_s / weight)
        return;
    Place from = place_of_door(world, choice->origin, LEAVING);
    overhead_s += kerb_wait_s(world, &from);
    double limit_s = clamp(choice->best_s / weight - overhead_s, 0, 1e12);
    Place to = place_of_door(world, choice->destination, ARRIVING);
    Itinerary way = {0};
    Driver driver = {kind, world->person.rows.id[choice->journey->person],
                     (uint64_t)(limit_s * 1000) + 1};
    if (router_drive_as(choice->router, world, driver, &from, &to, &way)) {
        choice->best_s = (overhead_s + (double)way.cost_ms / 1000) * weight;
        choice->journey->way = WAY_BY_VEHICLE;
        choice->journey->kind = kind;
        vec_free(&choice->journey->itinerary.legs);
        choice->journey->itinerary = way;
    }
}

static void consider_walking(Choice *choice, double weight)
{
    double pace = choice->world->rules->travel.walk_m_per_s / weight;
    double reach_m = least(choice->best_s * pace, LONGEST_WALK_M);
    WalkPlan *walk = &choice->journey->walk;
    if (point_distance(choice->from, choice->to) > reach_m ||
        !walking_find(choice->router, choice->world, foothold_of(choice->world, choice->origin),
                      foothold_of(choice->world, choice->destination), reach_m, walk))
        return;
    double seconds = walk->seconds * weight;
    if (seconds < choice->best_s) {
        choice->best_s = seconds;
        choice->journey->way = WAY_ON_FOOT;
    }
}

static void consider_bus(Choice *choice, double weight)
{
    const World *world = choice->world;
    RidePlan ride = passenger_plan(world, choice->from, choice->to);
    if (ride.seconds * weight >= choice->best_s)
        return;
    Point stop = stop_point(world, ride.from_stop);
    if (!walking_find(choice->router, world, foothold_of(world, choice->origin),
                      foothold_at(world, stop), 3 * world->rules->bus.stop_reach_m,
                      &choice->journey->walk))
        return;
    choice->journey->way = WAY_BY_BUS;
    choice->journey->ride = ride;
}

static void choose_way(Router *router, const World *world, Journey *journey)
{
    const TravelRules *rules = &world->rules->travel;
    const PersonTable *person = &world->person;
    Choice choice = {
        router,
        world,
        journey,
        .origin = table_row(&world->building.rows, person->place[journey->person]),
        .destination = table_row(&world->building.rows, journey->destination),
        .best_s = INFINITY,
        .taste = luck_for(world_seed(world), "taste", (uint64_t)person->luck[journey->person], 0),
    };
    choice.from = building_point(world, choice.origin);
    choice.to = building_point(world, choice.destination);

    consider_vehicle(&choice, VEHICLE_CAR, rules->car_overhead_s, liking(&choice));
    consider_walking(&choice, liking(&choice));
    double cycling = liking(&choice);
    if (luck_chance(&choice.taste, rules->bicycle_owners) &&
        person->age[journey->person] >= CYCLING_FROM_YEARS &&
        person->age[journey->person] < CYCLING_UNTIL_YEARS)
        consider_vehicle(&choice, VEHICLE_BICYCLE, rules->bicycle_overhead_s, cycling);
    consider_bus(&choice, liking(&choice));

    if (journey->way == WAY_NONE && point_distance(choice.from, choice.to) <= ACROSS_COUNTRY_M) {
        journey->way = WAY_ON_FOOT;
        walking_plan_straight(&journey->walk, choice.from, choice.to);
    }
}

typedef struct {
    Router *routers;
    const World *world;
    Journey *journeys;
} Routing;

static void choose_ways(void *context, size_t begin, size_t end, int worker)
{
    const Routing *routing = context;
    Router *router = &routing->routers[worker];
    for (size_t i = begin; i < end; i++) {
        Journey *journey = &routing->journeys[i];
        if (journey->person != NO_ROW) {
            choose_way(router, routing->world, journey);
            continue;
        }
        const World *world = routing->world;
        Place from = journey->shipment ? place_of_load(world, journey->shipment, LEAVING)
                                       : place_of_node(world, journey->from_node, LEAVING);
        Place to = journey->shipment ? place_of_load(world, journey->shipment, ARRIVING)
                                     : place_of_node(world, journey->to_node, ARRIVING);
        Driver driver = {journey->kind, luck_mix((uint64_t)world_tick(world)) + i, 0};
        if (router_drive_as(router, world, driver, &from, &to, &journey->itinerary))
            journey->way = WAY_BY_VEHICLE;
    }
}

static void take_vehicle(World *world, const Journey *journey)
{
    Errand errand = {.to_node = journey->to_node, .shipment = journey->shipment};
    if (journey->person != NO_ROW) {
        errand.person = world->person.rows.id[journey->person];
        activity_begin(world, journey->person, ACTIVITY_DRIVING, journey->destination);
    }
    vehicle_add(world, journey->kind, errand, &journey->itinerary);
    world->world.trips[0]++;
    world->world.cycled[0] += journey->kind == VEHICLE_BICYCLE;
}

void journeys_begin(Traffic *traffic, World *world, Journeys *journeys, Tally *tally)
{
    if (journeys->count == 0)
        return;
    Routing routing = {traffic->routers, world, journeys->items};
    router_run(world, traffic->pool, journeys->count, choose_ways, &routing);
    size_t failed = 0;
    FOR_EACH (journey, journeys) {
        if (journey->way == WAY_BY_VEHICLE)
            take_vehicle(world, journey);
        else if (journey->way != WAY_NONE)
            walking_begin(world, journey->person, journey->destination, &journey->walk);
        if (journey->way == WAY_BY_BUS)
            passenger_begin(world, journey->person, journey->ride);
        world->world.walks[0] += journey->way == WAY_ON_FOOT;
        tally->trips += journey->way == WAY_BY_VEHICLE || journey->person == NO_ROW;
        vec_free(&journey->itinerary.legs);
        vec_free(&journey->walk.route.legs);
        if (journey->way == WAY_NONE)
            journeys->items[failed++] = *journey;
    }
    journeys->count = failed;
    tally->unroutable += failed;
}

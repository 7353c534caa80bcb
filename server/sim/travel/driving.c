#include "sim/travel/driving.h"
#include "sim/people/activity.h"
#include "sim/traffic/vehicles.h"
#include "world/land.h"

#define PULLING_OUT_S 4.0
/* Streets are this much longer than the straight line. */
#define WINDING 1.3

enum {
    CYCLING_FROM_YEARS = 10,
    CYCLING_UNTIL_YEARS = 70,
    DRIVING_FROM_YEARS = 18,
    UNNOTICED_AT_KERB = 10, /* So many waiting to pull out put nobody off. */
};

bool driving_has(const World *world, Row person, VehicleKind kind)
{
    uint8_t age = world->person.age[person];
    if (kind == VEHICLE_CAR)
        return age >= DRIVING_FROM_YEARS;
    Luck luck = luck_for(world_seed(world), "bicycle", (uint64_t)world->person.luck[person], 0);
    return age >= CYCLING_FROM_YEARS && age < CYCLING_UNTIL_YEARS &&
           luck_chance(&luck, world->rules->travel.bicycle_owners);
}

ParkingOutlook driving_outlook(const World *world, Row person, VehicleKind kind, Row building,
                               uint32_t stay_min)
{
    (void)person, (void)building, (void)stay_min;
    const TravelRules *rules = &world->rules->travel;
    return (ParkingOutlook){.search_s = kind == VEHICLE_CAR ? rules->car_overhead_s
                                                            : rules->bicycle_overhead_s};
}

double driving_cents(const World *world, VehicleKind kind, double metres)
{
    (void)world, (void)kind, (void)metres;
    return 0;
}

/* A crowd that leaves one door at once, such as a city's newcomers, cannot all drive. */
static double kerb_wait_s(const World *world, const Place *from)
{
    double waiting = 0;
    FOR_EACH (spot, from)
        waiting += world->network.roads.items[spot->road].parked;
    return most(waiting - UNNOTICED_AT_KERB, 0) * PULLING_OUT_S;
}

bool driving_plan(Router *router, const World *world, Row person, VehicleKind kind, Row from,
                  Row to, double limit_s, DrivePlan *plan)
{
    Place start = place_of_door(world, from, LEAVING), end = place_of_door(world, to, ARRIVING);
    double wait_s = kerb_wait_s(world, &start);
    Driver driver = {kind, world->person.rows.id[person],
                     (uint64_t)(clamp(limit_s - wait_s, 0, 1e12) * 1000) + 1};
    if (!router_drive_as(router, world, driver, &start, &end, &plan->itinerary))
        return false;
    plan->seconds = wait_s + (double)plan->itinerary.cost_ms / 1000;
    plan->metres = WINDING * point_distance(building_point(world, from), building_point(world, to));
    return true;
}

void driving_begin(World *world, Row person, VehicleKind kind, Id destination,
                   const DrivePlan *plan)
{
    activity_begin(world, person, ACTIVITY_DRIVING, destination);
    vehicle_add(world, kind, (Errand){.person = world->person.rows.id[person]}, &plan->itinerary);
}

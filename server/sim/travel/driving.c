#include "sim/travel/driving.h"
#include "sim/people/activity.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/parking.h"
#include "sim/travel/walking.h"
#include "world/roads.h"
#include "world/travellers.h"

#define PULLING_OUT_S 4.0
/* A car this near the door needs no walk. */
#define BY_THE_DOOR_M 30.0

enum {
    UNNOTICED_AT_KERB = 10, /* So many waiting to pull out put nobody off. */
};

static Row building_of(const World *world, Row person)
{
    return row_of(world, building, world->person.place[person]);
}

static bool is_their_home(const World *world, Row person, Row building)
{
    return world->building.rows.id[building] == world->person.home[person];
}

static bool is_in_reach(const World *world, Parking parking, Row building)
{
    return point_distance(parking_point(world, parking, building),
                          building_point(world, building)) <= parking_furthest_m(world) + 1;
}

static bool is_by_the_door(const World *world, Parking parking, Row building)
{
    Row street = find_of(world, link, world->building.link[building]);
    return parking_entrance(world, parking, building).link == NO_ROW ||
           (street != NO_ROW &&
            point_distance(parking_point(world, parking, building),
                           link_point(world, street, world->building.door_m[building])) <=
                BY_THE_DOOR_M);
}

/* That which they would take from where they are, or NO_ROW. */
static Row car_at_hand(const World *world, Row person)
{
    Row out = car_out_with(world, person), here = building_of(world, person);
    if (out != NO_ROW)
        return is_in_reach(world, car_parking(world, out), here) ? out : NO_ROW;
    return is_their_home(world, person, here) && may_drive(world, person)
               ? car_at_home(world, person_household(world, person))
               : NO_ROW;
}

bool driving_has(const World *world, Row person, VehicleKind kind)
{
    return kind == VEHICLE_CAR ? car_at_hand(world, person) != NO_ROW
                               : world->person.bicycle[person];
}

static ParkingChoice place_for(const World *world, Row person, Row building, uint32_t stay_min)
{
    return is_their_home(world, person, building) ? parking_find_at_home(world, building)
                                                  : parking_find(world, building, stay_min);
}

ParkingOutlook driving_outlook(const World *world, Row person, VehicleKind kind, Row building,
                               uint32_t stay_min)
{
    const TravelRules *rules = &world->rules->travel;
    if (kind != VEHICLE_CAR)
        return (ParkingOutlook){.search_s = rules->bicycle_overhead_s};
    /* Back where they are now, they expect the place that they have, and its permit is paid. */
    Row car = building == building_of(world, person) ? car_at_hand(world, person) : NO_ROW;
    ParkingChoice choice = car == NO_ROW
                               ? place_for(world, person, building, stay_min)
                               : parking_weigh(world, car_parking(world, car), building, 0);
    return (ParkingOutlook){2 * parking_walk_s(world, &choice),
                            rules->car_overhead_s + parking_search_s(world, &choice),
                            is_their_home(world, person, building) ? 0 : choice.cents};
}

double driving_cents(const World *world, VehicleKind kind, double metres)
{
    return kind == VEHICLE_CAR
               ? world->rules->cars.running_per_km * world->world.wage_cents[0] * metres / 1000
               : 0;
}

/* A crowd that leaves one door at once, such as a city's newcomers, cannot all drive. */
static double kerb_wait_s(const World *world, const Place *from)
{
    double waiting = 0;
    FOR_EACH (spot, from)
        waiting += world->network.roads.items[spot->road].parked;
    return most(waiting - UNNOTICED_AT_KERB, 0) * PULLING_OUT_S;
}

static bool find_drive(Router *router, const World *world, Row person, VehicleKind kind,
                       const Place *start, Row to, double limit_s, DrivePlan *plan)
{
    Place end = place_of_parking(world, plan->parking, to, ARRIVING);
    double wait_s = kerb_wait_s(world, start);
    Driver driver = {kind, world->person.rows.id[person],
                     (uint64_t)(clamp(limit_s - wait_s, 0, 1e12) * 1000) + 1};
    if (!router_drive_as(router, world, driver, start, &end, &plan->itinerary))
        return false;
    plan->seconds = wait_s + (double)plan->itinerary.cost_ms / 1000;
    return true;
}

bool driving_plan(Router *router, const World *world, Row person, VehicleKind kind, Row from,
                  Row to, uint32_t stay_min, double limit_s, DrivePlan *plan)
{
    Parking parked = own_land(world, from);
    plan->parking = own_land(world, to);
    plan->metres =
        STREET_WINDING * point_distance(building_point(world, from), building_point(world, to));
    if (kind == VEHICLE_CAR) {
        Row car = from == building_of(world, person) ? car_at_hand(world, person) : NO_ROW;
        parked = car == NO_ROW ? parking_find(world, from, 0).parking : car_parking(world, car);
        plan->parking = place_for(world, person, to, stay_min).parking;
    }
    Place start = place_of_parking(world, parked, from, LEAVING);
    return find_drive(router, world, person, kind, &start, to, limit_s, plan);
}

static void pull_out(World *world, Row person, VehicleKind kind, Id destination,
                     const DrivePlan *plan)
{
    if (kind == VEHICLE_CAR)
        car_set(world, car_out_with(world, person), CAR_DRIVEN, plan->parking);
    activity_begin(world, person, ACTIVITY_DRIVING, destination);
    vehicle_add(world, kind, (Errand){.person = world->person.rows.id[person]}, &plan->itinerary);
}

static void walk_between(Router *router, World *world, Row person, Id destination, Point from,
                         Point to)
{
    WalkPlan walk = {0};
    if (!walking_find_onward(router, world, from, to, &walk))
        walking_plan_straight(&walk, from, to);
    walking_begin(world, person, destination, &walk);
    vec_free(&walk.route.legs);
}

void driving_begin(Router *router, World *world, Row person, VehicleKind kind, Id destination,
                   const DrivePlan *plan)
{
    Row car = kind == VEHICLE_CAR ? car_at_hand(world, person) : NO_ROW;
    Row here = building_of(world, person);
    if (car != NO_ROW)
        world->car.driver[car] = world->person.rows.id[person];
    if (car == NO_ROW || is_by_the_door(world, car_parking(world, car), here)) {
        pull_out(world, person, kind, destination, plan);
        return;
    }
    car_set(world, car, CAR_AWAITED, car_parking(world, car));
    walk_between(router, world, person, destination, building_point(world, here),
                 parking_point(world, car_parking(world, car), here));
}

static uint32_t stay_of(const World *world, Row person)
{
    Row traveller = traveller_of(world, person);
    return traveller == NO_ROW ? 0 : world->traveller.stay_min[traveller];
}

bool driving_goes_on(Router *router, World *world, Row person)
{
    Row car = car_out_with(world, person), traveller = traveller_of(world, person);
    if (car == NO_ROW || world->car.state[car] != CAR_AWAITED)
        return false;
    Parking parked = car_parking(world, car);
    car_set(world, car, CAR_PARKED, parked);
    Point at = person_point(world, person);
    Row to = building_of(world, person),
        from = traveller == NO_ROW ? NO_ROW
                                   : find_of(world, building, world->traveller.origin[traveller]);
    DrivePlan plan = {.parking = place_for(world, person, to, stay_of(world, person)).parking};
    /* They may have been sent elsewhere on their way to it. */
    bool at_car =
        from != NO_ROW && point_distance(at, parking_point(world, parked, from)) <= BY_THE_DOOR_M;
    Place start = at_car ? place_of_parking(world, parked, from, LEAVING) : (Place){0};
    bool drives =
        at_car && find_drive(router, world, person, VEHICLE_CAR, &start, to, INFINITY, &plan);
    bool walks = !drives && point_distance(at, building_point(world, to)) > BY_THE_DOOR_M;
    if (drives)
        pull_out(world, person, VEHICLE_CAR, world->person.place[person], &plan);
    else if (walks)
        walk_between(router, world, person, world->person.place[person], at,
                     building_point(world, to));
    vec_free(&plan.itinerary.legs);
    return drives || walks;
}

/* The next place is kept for them, so nobody goes round for ever. */
static bool drive_further(Router *router, World *world, Row vehicle, Row person, Row car)
{
    Parking tried = car_parking(world, car),
            next = place_for(world, person, building_of(world, person), stay_of(world, person))
                       .parking;
    if (parking_key(next) == parking_key(tried))
        return false;
    car_set(world, car, CAR_PARKING, next);
    Itinerary way = {0};
    bool found = vehicle_find_way(router, world, vehicle, NO_INDEX, &way);
    if (found)
        vehicle_park(world, vehicle, &way);
    else
        car_set(world, car, CAR_DRIVEN, tried);
    vec_free(&way.legs);
    return found;
}

static uint32_t charge_duty(World *world, Row person, double metres)
{
    uint32_t cents = (uint32_t)clamp(
        world->rules->cars.duty_share * driving_cents(world, VEHICLE_CAR, metres) + 0.5, 0, 1e9);
    vec_push(&world->charges,
             (Charge){world->person.household[person],
                      building_district(world, person_home(world, person)), MONEY_CARS, cents});
    return cents;
}

DriveEnd driving_arrive(Router *router, World *world, Row vehicle)
{
    if (world->vehicle.kind[vehicle] != VEHICLE_CAR)
        return DRIVE_AT_DOOR;
    Row person = row_of(world, person, world->vehicle.person[vehicle]);
    Row car = car_out_with(world, person), door = building_of(world, person);
    Parking parking = car_parking(world, car);
    bool full = world->car.state[car] == CAR_DRIVEN &&
                parking_taken(world, parking) >= parking_places(world, parking);
    if ((full || !is_in_reach(world, parking, door)) &&
        drive_further(router, world, vehicle, person, car))
        return DRIVE_GOES_ON;

    car_set(world, car, CAR_PARKED, parking);
    double metres = most(world->vehicle.driven_m[vehicle] + world->vehicle.offset_m[vehicle], 0);
    uint32_t cents = charge_duty(world, person, metres);
    if (!is_their_home(world, person, door))
        cents += parking_charge(world, car, stay_of(world, person));
    bool there = is_by_the_door(world, parking, door);
    traveller_add_leg(world, person, there ? 0 : metres, cents);
    if (there)
        return DRIVE_AT_DOOR;
    walk_between(router, world, person, world->person.place[person], vehicle_point(world, vehicle),
                 building_point(world, door));
    return DRIVE_WALKS_ON;
}

void driving_end(World *world, Row person)
{
    Row car = car_out_with(world, person), here = building_of(world, person);
    if (car == NO_ROW || car_is_moving(world, car))
        return;
    car_set(world, car, CAR_PARKED, car_parking(world, car));
    if (is_their_home(world, person, here) && is_in_reach(world, car_parking(world, car), here))
        world->car.driver[car] = 0;
}

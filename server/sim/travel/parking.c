#include "sim/travel/parking.h"
#include "world/roads.h"

/* A car park for customers or staff serves the buildings this near its edge. */
#define BESIDE_M 60.0
/* With no room in reach, a driver looks so many times as long before giving up. */
#define HOPELESS_SEARCHES 4.0

typedef struct {
    const World *world;
    bool on_main;         /* The place is to be on the main network of cars, or else off it. */
    uint32_t below_cents; /* For an hour. */
} Search;

double parking_furthest_m(const World *world)
{
    return 2 * world->rules->parking.reach_m;
}

static bool will_do(const Search *search, Parking parking, uint32_t places)
{
    return places && parking_taken(search->world, parking) < places &&
           (search->below_cents == UINT32_MAX ||
            parking_fee(search->world, parking).cents < search->below_cents);
}

static double to_kerb(const void *context, uint32_t id, Point from)
{
    const Search *search = context;
    const World *world = search->world;
    Row link = row_of(world, link, id);
    return will_do(search, (Parking){PARKING_KERB, id}, kerb_places(world, link)) &&
                   !(world->link.closed[link] & ACCESS_CAR) &&
                   !(link_main_users(world, link) & ACCESS_CAR) != search->on_main
               ? segment_distance(link_segment(world, link), from)
               : INFINITY;
}

static double to_car_park(const void *context, uint32_t id, Point from)
{
    const Search *search = context;
    const World *world = search->world;
    Row row = row_of(world, car_park, id);
    Point centre = car_park_point(world, row);
    uint32_t places = world->car_park.places[row];
    double distance_m = point_distance(centre, from);
    bool barred = world->car_park.restricted[row] &&
                  distance_m > BESIDE_M + sqrt(places * world->rules->parking.m2_per_place) / 2;
    return !barred && will_do(search, (Parking){PARKING_CAR_PARK, id}, places) &&
                   car_park_street(world, centre) != NO_ROW
               ? distance_m
               : INFINITY;
}

/* Its id is 0 if there is none. */
static Parking nearest_with_room(const Search *search, Point door, double reach_m)
{
    const World *world = search->world;
    Id link = grid_nearest(&world->link_grid, door, reach_m, to_kerb, search);
    if (link)
        reach_m = link_distance(world, link, door);
    Id car_park = search->on_main
                      ? grid_nearest(&world->car_park_grid, door, reach_m, to_car_park, search)
                      : 0;
    return car_park ? (Parking){PARKING_CAR_PARK, car_park} : (Parking){PARKING_KERB, link};
}

static double stay_cents(const World *world, ParkingFee fee, double stay_min)
{
    return fee.cents * least(stay_min / 60, world->rules->parking.most_hours);
}

ParkingChoice parking_weigh(const World *world, Parking parking, Row building, double stay_min)
{
    return (ParkingChoice){
        parking,
        point_distance(parking_point(world, parking, building), building_point(world, building)),
        .cents = stay_cents(world, parking_fee(world, parking), stay_min)};
}

static double trouble_m(const World *world, const ParkingChoice *choice)
{
    return choice->walk_m + choice->cents / 100 * world->rules->parking.walk_m_per_dollar;
}

ParkingChoice parking_find(const World *world, Row building, double stay_min)
{
    Point door = building_point(world, building);
    Row street = find_of(world, link, world->building.link[building]);
    bool drivable = street != NO_ROW && link_users(world, street) & ACCESS_CAR;
    Search search = {world, !drivable || link_main_users(world, street) & ACCESS_CAR, UINT32_MAX};
    Parking own = own_land(world, building), nearest = own;
    if (!drivable || !will_do(&search, own, parking_places(world, own)))
        nearest = nearest_with_room(&search, door, parking_furthest_m(world));
    ParkingChoice choice = parking_weigh(world, nearest.id ? nearest : own, building, stay_min);
    choice.overfull = !nearest.id;
    if (choice.overfull || choice.cents <= 0)
        return choice;

    search.below_cents = parking_fee(world, nearest).cents;
    Parking cheaper = nearest_with_room(
        &search, door, least(trouble_m(world, &choice), world->rules->parking.reach_m));
    if (!cheaper.id)
        return choice;
    ParkingChoice other = parking_weigh(world, cheaper, building, stay_min);
    return trouble_m(world, &other) < trouble_m(world, &choice) ? other : choice;
}

ParkingChoice parking_find_at_home(const World *world, Row home)
{
    return parking_find(world, home, parking_resident_min(world));
}

/* They pass all that is nearer, and full, and then look along what is taken there. */
double parking_search_s(const World *world, const ParkingChoice *choice)
{
    const ParkingRules *rules = &world->rules->parking;
    if (choice->overfull)
        return HOPELESS_SEARCHES * rules->search_s;
    if (choice->parking.kind == PARKING_OWN_LAND)
        return 0;
    double taken = least(
        parking_taken(world, choice->parking) / most(parking_places(world, choice->parking), 1), 1);
    return rules->search_s * (choice->walk_m / rules->reach_m + taken * taken) / 2;
}

double parking_walk_s(const World *world, const ParkingChoice *choice)
{
    return STREET_WINDING * choice->walk_m / world->rules->travel.walk_m_per_s;
}

uint32_t parking_charge(World *world, Row car, double stay_min)
{
    ParkingFee fee = parking_fee(world, car_parking(world, car));
    uint32_t cents = (uint32_t)(stay_cents(world, fee, stay_min) + 0.5);
    if (cents)
        vec_push(&world->charges,
                 (Charge){world->car.household[car], fee.district, MONEY_PARKING, cents});
    return cents;
}

Id parking_take(World *world, Row building, uint32_t stay_min)
{
    Row car = car_add(world, NO_ROW, parking_find(world, building, stay_min).parking);
    parking_charge(world, car, stay_min);
    return world->car.rows.id[car];
}

void parking_free(World *world, Id id)
{
    Row car = find_of(world, car, id);
    if (car != NO_ROW && !world->car.household[car])
        car_remove(world, car);
}

void parking_clear(World *world, Parking gone)
{
    FOR_ROWS (car, &world->car) {
        Row household = find_of(world, household, world->car.household[car]);
        if (household == NO_ROW || world->car.state[car] != CAR_PARKED ||
            parking_key(car_parking(world, car)) != parking_key(gone))
            continue;
        Row driver = find_of(world, person, world->car.driver[car]);
        Row door = driver == NO_ROW ? household_home(world, household)
                                    : row_of(world, building, world->person.place[driver]);
        car_set(world, car, CAR_PARKED, parking_find(world, door, 0).parking);
    }
}

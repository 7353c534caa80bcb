#include "sim/travel/journey.h"
#include "sim/people/activity.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/records.h"
#include "sim/travel/riding/riding.h"
#include "sim/travel/walking.h"
#include "world/beyond.h"
#include "world/land.h"
#include "world/travellers.h"

static bool is_at_home(const World *world, Row person)
{
    return world->person.place[person] == world->person.home[person];
}

static bool is_own_vehicle(Mode mode)
{
    return mode == MODE_CAR || mode == MODE_BICYCLE;
}

static void choose_for_person(Router *router, const World *world, Journey *journey)
{
    Tour tour = {journey->person, journey->companions, journey->companion_count, .stop_count = 2,
                 .tick = world_tick(world)};
    tour.stops[0] = (TourStop){world->person.place[journey->person], journey->from_beyond_m, 0};
    tour.stops[1] = (TourStop){journey->destination, journey->beyond_m, journey->stay_min};
    if (is_at_home(world, journey->person)) {
        for (size_t i = 0; i < journey->later_count; i++)
            tour.stops[tour.stop_count++] = journey->later[i];
        tour.stops[tour.stop_count++] = tour.stops[0];
    }
    way_choose(router, world, &tour, &journey->way);
}

typedef struct {
    Router *routers;
    const World *world;
    Journey *journeys;
} Routing;

static void choose_ways(void *context, size_t begin, size_t end, int worker)
{
    const Routing *routing = context;
    const World *world = routing->world;
    Router *router = &routing->routers[worker];
    for (size_t i = begin; i < end; i++) {
        Journey *journey = &routing->journeys[i];
        if (journey->person != NO_ROW) {
            choose_for_person(router, world, journey);
            continue;
        }
        Place from = journey->shipment ? place_of_load(world, journey->shipment, LEAVING)
                                       : place_of_node(world, journey->from_node, LEAVING);
        Place to = journey->shipment ? place_of_load(world, journey->shipment, ARRIVING)
                                     : place_of_node(world, journey->to_node, ARRIVING);
        Driver driver = {journey->kind, luck_mix((uint64_t)world_tick(world)) + i, 0};
        journey->way.found =
            router_drive_as(router, world, driver, &from, &to, &journey->way.drive.itinerary);
    }
}

static Row set_out(World *world, const Journey *journey, Companion who, Mode mode)
{
    TravellerTable *traveller = &world->traveller;
    journey_forget(world, who.person);
    Row row = table_add(&traveller->rows);
    traveller->person[row] = world->person.rows.id[who.person];
    traveller->purpose[row] = (uint8_t)who.purpose;
    traveller->mode[row] = (uint8_t)mode;
    traveller->origin[row] = world->person.place[who.person];
    traveller->depart_tick[row] = world_tick(world);
    traveller->stay_min[row] = journey->stay_min;
    traveller->from_beyond_m[row] = journey->from_beyond_m;
    traveller->to_beyond_m[row] = journey->beyond_m;
    map_set(&world->traveller_ids, traveller->person[row], traveller->rows.id[row]);
    return row;
}

static void count_drive(World *world, VehicleKind kind, Tally *tally)
{
    world->world.trips[0]++;
    world->world.cycled[0] += kind == VEHICLE_BICYCLE;
    tally->trips++;
}

static void go_by_themselves(Router *router, World *world, const Journey *journey, Companion who,
                             Tally *tally)
{
    const Way *way = &journey->way;
    if (is_at_home(world, who.person))
        world->person.mode[who.person] = (uint8_t)way->mode;
    set_out(world, journey, who, way->mode);
    if (is_own_vehicle(way->mode)) {
        VehicleKind kind = way->mode == MODE_CAR ? VEHICLE_CAR : VEHICLE_BICYCLE;
        driving_begin(router, world, who.person, kind, journey->destination, &way->drive);
        count_drive(world, kind, tally);
        return;
    }
    if (way->mode == MODE_TRANSIT) {
        riding_begin(router, world, who.person, journey->destination, &way->ride);
        return;
    }
    walking_begin(world, who.person, journey->destination, &way->walk);
    world->world.walks[0]++;
}

static void go_with_driver(World *world, const Journey *journey, Companion who)
{
    if (is_at_home(world, who.person))
        world->person.mode[who.person] = MODE_PASSENGER;
    Row row =
        set_out(world, journey, who, journey->way.mode == MODE_CAR ? MODE_PASSENGER : MODE_BICYCLE);
    world->traveller.driver[row] = world->person.rows.id[journey->person];
    activity_begin(world, who.person, ACTIVITY_PASSENGER, journey->destination);
}

static Journey journey_alone(const Journey *journey, Companion who)
{
    return (Journey){.person = who.person,
                     .destination = journey->destination,
                     .purpose = who.purpose,
                     .from_beyond_m = journey->from_beyond_m,
                     .beyond_m = journey->beyond_m,
                     .stay_min = journey->stay_min};
}

/* Adds to `apart` the companions who must find a way of their own. */
static void begin_for_person(Router *router, World *world, Journey *journey, Journeys *apart,
                             Tally *tally)
{
    /* Another of the household may have taken the car since they chose. */
    if (journey->way.found && is_own_vehicle(journey->way.mode) &&
        !driving_has(world, journey->person,
                     journey->way.mode == MODE_CAR ? VEHICLE_CAR : VEHICLE_BICYCLE))
        choose_for_person(router, world, journey);
    if (journey->way.found)
        go_by_themselves(router, world, journey, (Companion){journey->person, journey->purpose},
                         tally);
    for (size_t i = 0; i < journey->companion_count; i++) {
        Companion who = journey->companions[i];
        if (!journey->way.found ||
            (!is_at_home(world, who.person) && is_own_vehicle(world->person.mode[who.person])))
            vec_push(apart, journey_alone(journey, who));
        else if (is_own_vehicle(journey->way.mode))
            go_with_driver(world, journey, who);
        else
            go_by_themselves(router, world, journey, who, tally);
    }
}

static void begin_vehicle(World *world, const Journey *journey, Tally *tally)
{
    if (!journey->way.found) {
        tally->trips++;
        return;
    }
    vehicle_add(world, journey->kind,
                (Errand){.to_node = journey->to_node, .shipment = journey->shipment},
                &journey->way.drive.itinerary);
    count_drive(world, journey->kind, tally);
}

void journeys_begin(Traffic *traffic, World *world, Journeys *journeys, Tally *tally)
{
    if (journeys->count == 0)
        return;
    planner_refresh(world);
    Routing routing = {traffic->routers, world, journeys->items};
    router_run(world, traffic->pool, journeys->count, choose_ways, &routing);
    Journeys apart = {0};
    size_t failed = 0;
    FOR_EACH (journey, journeys) {
        if (journey->person == NO_ROW)
            begin_vehicle(world, journey, tally);
        else
            begin_for_person(&traffic->routers[0], world, journey, &apart, tally);
        bool found = journey->way.found;
        way_free(&journey->way);
        if (!found)
            journeys->items[failed++] = *journey;
    }
    journeys->count = failed;
    tally->unroutable += failed;
    journeys_begin(traffic, world, &apart, tally);
    FOR_EACH (journey, &apart)
        vec_push(journeys, *journey);
    vec_free(&apart);
}

bool journey_goes_on(Router *router, World *world, Row person)
{
    return riding_goes_on(router, world, person) ||
           (world->person.activity[person] == ACTIVITY_WALKING &&
            driving_goes_on(router, world, person));
}

/* Those who are not at their own door walk on. */
static void release_passengers(World *world, Row driver, bool arrived)
{
    TravellerTable *traveller = &world->traveller;
    Row person = table_row(&world->person.rows, traveller->person[driver]);
    FOR_PASSENGERS(row, world, driver)
    {
        Row passenger = table_row(&world->person.rows, traveller->person[row]);
        Id place = world->person.place[passenger];
        traveller->driver[row] = 0;
        traveller->travelled_m[row] = traveller->travelled_m[driver];
        if (arrived && place == world->person.place[person])
            activity_end_at(world, passenger, 0);
        else
            walking_go_straight(world, passenger, person_point(world, person), place);
    }
}

static void remove_traveller(World *world, Row row)
{
    map_set(&world->traveller_ids, world->traveller.person[row], 0);
    table_remove(&world->traveller.rows, row);
}

static void record(World *world, Row person, Row row)
{
    const TravellerTable *traveller = &world->traveller;
    Mode mode = traveller->mode[row];
    /* Those who waited in vain have walked. */
    mode = mode == MODE_TRANSIT && !traveller->rides[row] ? MODE_WALK : mode;
    double before_s = beyond_s(world, mode, traveller->from_beyond_m[row]);
    double beyond_m = (double)traveller->from_beyond_m[row] + traveller->to_beyond_m[row];
    journey_record(
        world, &(JourneyRecord){
                   .person = traveller->person[row],
                   .purpose = traveller->purpose[row],
                   .mode = mode == MODE_WALK && beyond_m > 0 ? MODE_TRANSIT : mode,
                   .origin = traveller->origin[row],
                   .destination = world->person.place[person],
                   .depart_tick = traveller->depart_tick[row] - (int64_t)(before_s / TICK_S),
                   .distance_m = traveller->travelled_m[row],
                   .walked_m = traveller->walked_m[row],
                   .beyond_m = beyond_m,
                   .beyond_s = beyond_s(world, mode, traveller->to_beyond_m[row]),
                   .cost_cents = traveller->cents[row],
                   .changes = traveller->rides[row] ? (uint8_t)(traveller->rides[row] - 1) : 0});
}

int64_t journey_end(World *world, Row person)
{
    const TravellerTable *traveller = &world->traveller;
    Row row = traveller_of(world, person);
    driving_end(world, person);
    riding_forget(world, person);
    if (is_at_home(world, person))
        world->person.bicycle_stop[person] = 0;
    if (row == NO_ROW)
        return 0;
    double after_s = beyond_s(world, traveller->mode[row], traveller->to_beyond_m[row]);
    record(world, person, row);
    release_passengers(world, row, true);
    remove_traveller(world, row);
    return (int64_t)(after_s / TICK_S * street_day_share(world));
}

void journey_forget(World *world, Row person)
{
    Row row = traveller_of(world, person);
    if (row != NO_ROW) {
        release_passengers(world, row, false);
        remove_traveller(world, row);
    }
    riding_forget(world, person);
}

#include "sim/traffic/travel.h"
#include "sim/people/schedule.h"
#include "sim/systems.h"
#include "world/land.h"
#include "world/roads.h"

#define AT_DOOR_M 40.0
/* Someone drives to a near place if the walk is this many times the longest that they like. */
#define DETOUR 2.0

typedef struct {
    Sim *sim;
    const World *world;
} Routing;

static void choose_way(Router *router, const World *world, Departure *departure)
{
    Row origin = table_row(&world->building.rows, world->person.place[departure->person]);
    Row destination = table_row(&world->building.rows, departure->destination);
    double direct_m =
        point_distance(building_point(world, origin), building_point(world, destination));
    double walk_m = world->rules->travel.walk_up_to_m;
    Itinerary *way = &departure->itinerary;

    RoadSpot from, to;
    if (door_spot(world, origin, &from) && door_spot(world, destination, &to)) {
        bool short_walk = direct_m <= walk_m &&
                          router_find(router, world, MODE_WALK, from, to, way) &&
                          way->length_m <= walk_m * DETOUR;
        if (!short_walk && router_find(router, world, MODE_DRIVE, from, to, way))
            departure->way = WAY_BY_CAR;
        else if (short_walk || router_find(router, world, MODE_WALK, from, to, way))
            departure->way = WAY_ON_FOOT;
    }
    if (departure->way == WAY_NONE && direct_m <= walk_m) {
        departure->way = WAY_ON_FOOT;
        way->length_m = direct_m;
    }
}

static void choose_ways(void *context, size_t begin, size_t end, int worker)
{
    const Routing *routing = context;
    for (size_t i = begin; i < end; i++)
        choose_way(&routing->sim->routers[worker], routing->world,
                   &routing->sim->departures.items[i]);
}

void travel_follow(World *world, Row vehicle, const Itinerary *itinerary)
{
    VehicleTable *table = &world->vehicle;
    table->route[vehicle] =
        table_store(&table->rows, itinerary->legs.items, itinerary->legs.count * sizeof(Leg));
    table->leg[vehicle] = 0;
    table->link[vehicle] = leg_link(itinerary->legs.items[0]);
    table->offset_m[vehicle] = itinerary->start_m;
    table->end_m[vehicle] = itinerary->end_m;
}

static void set_out(Sim *sim, World *world, const Departure *departure)
{
    Row person = departure->person;
    switch (departure->way) {
    case WAY_BY_CAR: {
        Row vehicle = table_add(&world->vehicle.rows);
        world->vehicle.person[vehicle] = world->person.rows.id[person];
        world->vehicle.parked[vehicle] = true;
        travel_follow(world, vehicle, &departure->itinerary);
        schedule_drive(world, person, departure->destination);
        world->world.trips[0]++;
        sim->tally.trips++;
        break;
    }
    case WAY_ON_FOOT:
        schedule_walk(world, person, departure->destination, departure->itinerary.length_m);
        world->world.walks[0]++;
        break;
    case WAY_NONE:
        /* They miss work or school, but nobody is kept from getting home. */
        if (departure->destination == world->person.home[person])
            schedule_walk_home(world, person);
        world->world.unroutable[0]++;
        sim->tally.unroutable++;
        break;
    }
}

void travel_depart(Sim *sim, World *world)
{
    pool_run(sim->pool, sim->departures.count, 8, choose_ways, &(Routing){sim, world});
    FOR_EACH (departure, &sim->departures) {
        set_out(sim, world, departure);
        vec_free(&departure->itinerary.legs);
    }
    sim->departures.count = 0;
}

void travel_alight(World *world, Row vehicle)
{
    Row person = table_row(&world->person.rows, world->vehicle.person[vehicle]);
    Row place = table_row(&world->building.rows, world->person.place[person]);
    Point here = vehicle_point(world, vehicle);
    table_remove(&world->vehicle.rows, vehicle);

    RoadSpot door;
    if (door_spot(world, place, &door) &&
        point_distance(here, link_point(world, door.link, door.along_m)) <= AT_DOOR_M &&
        schedule_go_in(world, person))
        return;
    schedule_walk(world, person, world->person.place[person],
                  point_distance(here, building_point(world, place)));
}

#include "sim/travel/passengers.h"
#include "sim/people/activity.h"
#include "sim/travel/walking.h"
#include "world/land.h"

/* Streets are this much longer than the straight line. */
#define WINDING 1.25
#define LONGEST_WAIT_S 900.0

typedef struct {
    Id stop;
    double distance_m;
    double reached_s; /* From the start of the loop. */
} Nearby;

static void offer_stop(Nearby *nearby, Id stop, double distance_m, double reached_s)
{
    if (distance_m < nearby->distance_m)
        *nearby = (Nearby){stop, distance_m, reached_s};
}

/* A line's stops are added together, so they stand together. Returns the row after its last. */
static Row plan_on_line(const World *world, Row first, Point from, Point to, RidePlan *best)
{
    const BusStopTable *stop = &world->bus_stop;
    const Rules *rules = world->rules;
    Nearby on = {0, rules->bus.stop_reach_m, 0}, off = on;
    double loop_s = 0;
    Row row = first;
    for (; row < stop->rows.end && stop->line[row] == stop->line[first];
         row = table_next(&stop->rows, row + 1)) {
        Point at = {stop->x_m[row], stop->y_m[row]};
        loop_s += stop->ride_s[row];
        offer_stop(&on, stop->rows.id[row], point_distance(from, at), loop_s);
        offer_stop(&off, stop->rows.id[row], point_distance(to, at), loop_s);
    }
    if (!on.stop || !off.stop || on.stop == off.stop)
        return row;
    double ride_s = off.reached_s - on.reached_s + (off.stop < on.stop ? loop_s : 0);
    double wait_s =
        loop_s / world->bus_line.buses[table_row(&world->bus_line.rows, stop->line[first])] / 2;
    double seconds =
        (on.distance_m + off.distance_m) * WINDING / rules->travel.walk_m_per_s + wait_s + ride_s;
    if (seconds < best->seconds && wait_s < LONGEST_WAIT_S)
        *best = (RidePlan){on.stop, off.stop, seconds};
    return row;
}

RidePlan passenger_plan(const World *world, Point from, Point to)
{
    RidePlan best = {0, 0, INFINITY};
    for (Row row = table_next(&world->bus_stop.rows, 0); row < world->bus_stop.rows.end;)
        row = plan_on_line(world, row, from, to, &best);
    return best;
}

void passenger_begin(World *world, Row person, RidePlan plan)
{
    RideTable *ride = &world->ride;
    Row row = table_add(&ride->rows);
    ride->person[row] = world->person.rows.id[person];
    ride->from_stop[row] = plan.from_stop;
    ride->to_stop[row] = plan.to_stop;
    map_set(&world->ride_ids, ride->person[row], ride->rows.id[row]);
}

bool passenger_reach_stop(World *world, Row person)
{
    if (ride_of(world, person) == NO_ROW)
        return false;
    activity_begin(world, person, ACTIVITY_WAITING, world->person.place[person]);
    activity_end_at(world, person, world_tick(world) + (int64_t)(LONGEST_WAIT_S / TICK_S));
    return true;
}

void passenger_forget(World *world, Row person)
{
    Row ride = ride_of(world, person);
    if (ride == NO_ROW)
        return;
    map_set(&world->ride_ids, world->ride.person[ride], 0);
    table_remove(&world->ride.rows, ride);
}

void passenger_walk_on(Router *router, World *world, Row person, Point from)
{
    Id place = world->person.place[person];
    Point to = building_point(world, table_row(&world->building.rows, place));
    passenger_forget(world, person);
    WalkPlan plan = {0};
    if (!walking_find_onward(router, world, from, to, &plan))
        walking_plan_straight(&plan, from, to);
    walking_begin(world, person, place, &plan);
    vec_free(&plan.route.legs);
}

void passengers_exchange(Router *router, World *world, Row bus)
{
    RideTable *ride = &world->ride;
    Id id = world->vehicle.rows.id[bus], stop = world->vehicle.bus_stop[bus];
    assert(world->vehicle.doors[bus] == DOORS_OPEN);
    int aboard = 0;
    FOR_ROWS (row, ride) {
        if (ride->bus[row] == id && ride->to_stop[row] == stop)
            passenger_walk_on(router, world, table_row(&world->person.rows, ride->person[row]),
                              stop_point(world, stop));
        else
            aboard += ride->bus[row] == id;
    }
    FOR_ROWS (row, ride) {
        if (ride->from_stop[row] != stop || aboard >= world->rules->bus.places)
            continue;
        Row person = table_row(&world->person.rows, ride->person[row]);
        if (world->person.activity[person] != ACTIVITY_WAITING)
            continue;
        ride->bus[row] = id;
        activity_begin(world, person, ACTIVITY_RIDING, world->person.place[person]);
        aboard++;
        world->world.rides[0]++;
        Id line = world->bus_stop.line[table_row(&world->bus_stop.rows, stop)];
        world->bus_line.boardings[table_row(&world->bus_line.rows, line)]++;
    }
}

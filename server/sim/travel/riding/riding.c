#include "sim/travel/riding/riding.h"
#include "sim/people/activity.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/parking.h"
#include "sim/travel/records.h"
#include "sim/travel/walking.h"
#include "world/travellers.h"

/* People mean to be at their stop this long before the run leaves. */
#define EARLY_S 120.0

enum {
    MISSES_MAX = 4, /* After so many, */
    RIDES_MAX = 8,  /* or so many rides, they walk. */
    COMMUTING_UNTIL_MIN = 10 * 60,
};

static Row from_call(const World *world, Row rider)
{
    return row_of(world, course_stop, world->rider.from_call[rider]);
}

static Row add_rider(World *world, Id person, const RidePlan *plan)
{
    RiderTable *rider = &world->rider;
    Row row = table_add(&rider->rows);
    rider->person[row] = person;
    rider->from_call[row] = plan->from_call;
    rider->to_call[row] = plan->to_call;
    rider->due_tick[row] = plan->due_tick;
    rider->cycles[row] = plan->cycles;
    rider->last[row] = plan->rides == 1;
    rider_index(world, row);
    return row;
}

static void remove_rider(World *world, Row rider)
{
    rider_unindex(world, rider);
    table_remove(&world->rider.rows, rider);
}

void riding_forget(World *world, Row person)
{
    Row rider = rider_of(world, person);
    if (rider == NO_ROW)
        return;
    if (world->rider.run[rider])
        world->run.aboard[row_of(world, run, world->rider.run[rider])]--;
    remove_rider(world, rider);
}

static void walk(Router *router, World *world, Row person, Foothold from, Foothold to)
{
    WalkPlan plan = {0};
    if (!walking_find(router, world, from, to, 3 * point_distance(from.at, to.at) + 2000, &plan))
        walking_plan_straight(&plan, from.at, to.at);
    walking_begin(world, person, world->person.place[person], &plan);
    vec_free(&plan.route.legs);
}

static Row place_of(const World *world, Row person)
{
    return row_of(world, building, world->person.place[person]);
}

static void walk_to_place(Router *router, World *world, Row person, Point from)
{
    walk(router, world, person, foothold_at(world, from),
         foothold_of(world, place_of(world, person)));
}

static void wait_at_stop(World *world, Row person, Row rider)
{
    world->rider.stage[rider] = RIDER_AT_STOP;
    activity_begin(world, person, ACTIVITY_WAITING, world->person.place[person]);
    int64_t due = world->rider.due_tick[rider] > world_tick(world) ? world->rider.due_tick[rider]
                                                                   : world_tick(world);
    activity_end_at(world, person, due + ticks_of_s(world->rules->riding.patience_s));
}

static bool cycle(Router *router, World *world, Row person, Place from, Place to)
{
    Itinerary way = {0};
    bool found = router_drive(router, world, VEHICLE_BICYCLE, &from, &to, &way);
    if (found) {
        lanes_occupy(world);
        activity_begin(world, person, ACTIVITY_DRIVING, world->person.place[person]);
        vehicle_add(world, VEHICLE_BICYCLE, (Errand){.person = world->person.rows.id[person]},
                    &way);
        world->world.trips[0]++;
        world->world.cycled[0]++;
    }
    vec_free(&way.legs);
    return found;
}

bool riding_leave_bicycle(World *world, Row vehicle)
{
    Row person = row_of(world, person, world->vehicle.person[vehicle]),
        rider = rider_of(world, person);
    if (rider == NO_ROW)
        return false;
    Row call = from_call(world, rider);
    traveller_add_leg(world, person,
                      world->vehicle.driven_m[vehicle] + world->vehicle.offset_m[vehicle], 0);
    world->person.bicycle_stop[person] = world->course_stop.stop[call];
    world->rider.stage[rider] = RIDER_TO_STOP;
    WalkPlan plan = {0};
    walking_plan_straight(&plan, vehicle_point(world, vehicle), call_point(world, call));
    walking_begin(world, person, world->person.place[person], &plan);
    return true;
}

static void set_out(Router *router, World *world, Row person, Row rider)
{
    Row traveller = traveller_of(world, person), call = from_call(world, rider);
    Row origin = find_of(world, building, world->traveller.origin[traveller]);
    world->traveller.depart_tick[traveller] = world_tick(world);
    world->rider.stage[rider] = RIDER_TO_STOP;
    if (origin == NO_ROW || ride_ends_beyond(world, origin, call_stop(world, call)))
        wait_at_stop(world, person, rider);
    else if (world->rider.cycles[rider] &&
             cycle(router, world, person, place_of_door(world, origin, LEAVING),
                   place_of_rack(world, call_point(world, call), ARRIVING)))
        world->rider.stage[rider] = RIDER_CYCLING;
    else
        walk(router, world, person, foothold_of(world, origin),
             foothold_at(world, call_point(world, call)));
}

void riding_begin(Router *router, World *world, Row person, Id destination, const RidePlan *plan)
{
    Row rider = add_rider(world, world->person.rows.id[person], plan);
    activity_begin(world, person, ACTIVITY_WAITING, destination);
    int64_t leave = plan->due_tick - plan->walk_ticks - ticks_of_s(EARLY_S);
    if (leave > world_tick(world))
        activity_end_at(world, person, leave);
    else
        set_out(router, world, person, rider);
}

static void finish_from(Router *router, World *world, Row person, Row call)
{
    Row place = place_of(world, person),
        bicycle = find_of(world, stop, bicycle_awaits(world, person, world->person.place[person]));
    if (bicycle != NO_ROW &&
        point_distance(stop_position(world, bicycle), call_point(world, call)) <= SAME_STATION_M &&
        cycle(router, world, person, place_of_rack(world, stop_position(world, bicycle), LEAVING),
              place_of_door(world, place, ARRIVING)))
        return;
    if (!ride_ends_beyond(world, place, call_stop(world, call))) {
        walk_to_place(router, world, person, call_point(world, call));
        return;
    }
    Point gateway = building_point(world, place);
    traveller_add_leg(world, person, point_distance(call_point(world, call), gateway), 0);
    walking_go_straight(world, person, gateway, world->person.place[person]);
    activity_end_at(world, person,
                    world_tick(world) + ride_beyond_ticks(world, place, call_point(world, call)));
}

/* For someone at a call who has no rider row. */
static void plan_again(Router *router, World *world, Row person, Row call, bool alighted,
                       uint8_t missed)
{
    Point at = call_point(world, call);
    Row place = place_of(world, person);
    double walk_s = STREET_WINDING * point_distance(at, building_point(world, place)) /
                    world->rules->travel.walk_m_per_s;
    RideQuery query = {NO_ROW,
                       call,
                       alighted,
                       place,
                       .bicycle_stop = bicycle_awaits(world, person, world->person.place[person]),
                       .tick = world_tick(world),
                       .per_cent = loss_per_cent(world, person),
                       .limit = walk_s / 60 * world->rules->choice.walk_minute};
    RidePlan plan;
    planner_refresh(world);
    if (missed >= MISSES_MAX || world->traveller.rides[traveller_of(world, person)] >= RIDES_MAX ||
        ride_ends_beyond(world, place, call_stop(world, call)) ||
        !ride_plan(router, world, &query, &plan)) {
        finish_from(router, world, person, call);
        return;
    }
    Row rider = add_rider(world, world->person.rows.id[person], &plan),
        next = from_call(world, rider);
    world->rider.missed[rider] = missed;
    world->rider.stage[rider] = RIDER_TO_STOP;
    if (call_stop(world, next) == call_stop(world, call))
        wait_at_stop(world, person, rider);
    else
        walk(router, world, person, foothold_at(world, at),
             foothold_at(world, call_point(world, next)));
}

bool riding_goes_on(Router *router, World *world, Row person)
{
    Row rider = rider_of(world, person);
    if (rider == NO_ROW)
        return false;
    /* A way to the stop that is cut becomes a walk to their place. */
    if (world->person.activity[person] == ACTIVITY_WALKING &&
        point_distance(person_point(world, person), call_point(world, from_call(world, rider))) >
            1) {
        remove_rider(world, rider);
        return false;
    }
    if (world->rider.stage[rider] == RIDER_AT_DOOR) {
        set_out(router, world, person, rider);
    } else if (world->rider.stage[rider] != RIDER_AT_STOP) {
        wait_at_stop(world, person, rider);
    } else {
        Row call = from_call(world, rider);
        /* They give a line that is known to be cut only one more chance. */
        int misses =
            world->line.reason[call_line(world, call)] == REASON_LINE_CUT ? MISSES_MAX / 2 : 1;
        uint8_t missed = (uint8_t)least(world->rider.missed[rider] + misses, MISSES_MAX);
        remove_rider(world, rider);
        plan_again(router, world, person, call, false, missed);
    }
    return true;
}

Row rider_add_outsider(World *world, Row from, Row to)
{
    const Id *ids = world->course_stop.rows.id;
    return add_rider(world, 0, &(RidePlan){ids[from], ids[to], world_tick(world), .rides = 1});
}

void rider_board(World *world, Row row, Row run, Row to_call)
{
    RiderTable *rider = &world->rider;
    rider_unindex(world, row);
    rider->stage[row] = RIDER_ABOARD;
    rider->run[row] = world->run.rows.id[run];
    rider->from_call[row] = world->run.course_stop[run];
    rider->to_call[row] = world->course_stop.rows.id[to_call];
    rider->due_tick[row] = world_tick(world);
    rider_index(world, row);
    Row person = find_of(world, person, rider->person[row]);
    if (person == NO_ROW)
        return;
    activity_begin(world, person, ACTIVITY_RIDING, world->person.place[person]);
    uint8_t *rides = &world->traveller.rides[traveller_of(world, person)];
    *rides += *rides < UINT8_MAX;
}

/* From where they got on, by the calls before `until`, to a point. */
static double ridden_m(const World *world, Row rider, Row until, Point at)
{
    double metres = 0;
    Point last = call_point(world, from_call(world, rider));
    for (Row call = from_call(world, rider); call != until && call != NO_ROW;
         call = call_after(world, call)) {
        metres += point_distance(last, call_point(world, call));
        last = call_point(world, call);
    }
    return metres + point_distance(last, at);
}

/* Removes the row, and returns its person or NO_ROW. */
static Row end_ride(World *world, Row rider, Point at)
{
    Row person = find_of(world, person, world->rider.person[rider]), from = from_call(world, rider);
    Row run = find_of(world, run, world->rider.run[rider]);
    double metres = run == NO_ROW ? 0 : ridden_m(world, rider, run_call(world, run), at);
    if (person != NO_ROW) {
        traveller_add_leg(world, person, metres, 0);
    } else {
        Purpose purpose = !world->stop.edge[call_stop(world, from)]   ? PURPOSE_HOME
                          : world_minute(world) < COMMUTING_UNTIL_MIN ? PURPOSE_WORK
                                                                      : PURPOSE_VISIT;
        journey_record(
            world, &(JourneyRecord){.purpose = purpose,
                                    .mode = MODE_TRANSIT,
                                    .from = call_point(world, from),
                                    .to = at,
                                    .depart_tick = world->rider.due_tick[rider],
                                    .distance_m = metres,
                                    .cost_cents = world->line.fare_cents[call_line(world, from)]});
    }
    remove_rider(world, rider);
    return person;
}

void rider_alight(Router *router, World *world, Row rider, Row call)
{
    bool as_planned =
        world->rider.last[rider] && world->rider.to_call[rider] == world->course_stop.rows.id[call];
    Row person = end_ride(world, rider, call_point(world, call));
    if (person != NO_ROW && as_planned)
        finish_from(router, world, person, call);
    else if (person != NO_ROW)
        plan_again(router, world, person, call, true, 0);
}

void rider_put_out(Router *router, World *world, Row rider, Point at)
{
    Row person = end_ride(world, rider, at);
    if (person != NO_ROW)
        walk_to_place(router, world, person, at);
}

void riders_leave_run(Router *router, World *world, Row run, Point at)
{
    Rows aboard = {0};
    riders_aboard(world, world->run.rows.id[run], &aboard);
    FOR_EACH (rider, &aboard)
        rider_put_out(router, world, *rider, at);
    world->run.aboard[run] = 0;
    vec_free(&aboard);
}

void riders_leave_course(Router *router, World *world, Row course)
{
    FOR_ROWS (row, &world->rider) {
        Row call = from_call(world, row), person = find_of(world, person, world->rider.person[row]);
        if (call_course(world, call) != course)
            continue;
        if (person != NO_ROW && world->person.activity[person] == ACTIVITY_DRIVING)
            remove_rider(world, row); /* They walk on from where their route ends. */
        else
            rider_put_out(router, world, row,
                          person == NO_ROW ? call_point(world, call) : person_point(world, person));
    }
}

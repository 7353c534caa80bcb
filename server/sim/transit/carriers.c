#include "sim/transit/carriers.h"
#include "sim/traffic/incidents.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/transit/ways.h"

/* A late ferry sails up to this much faster than its timetable's speed. */
#define FULL_AHEAD 1.5

static Row run_vehicle(const World *world, Row run)
{
    return row_of(world, vehicle, world->run.vehicle[run]);
}

/* It borrows the road's key, and is not to be freed. */
static Itinerary staying_at(World *world, RoadSpot spot)
{
    return (Itinerary){.legs = {&world->network.roads.items[spot.road].key, 1, 1},
                       .start_m = spot.offset_m,
                       .end_m = spot.offset_m};
}

void street_vehicle_halt(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    Itinerary here = staying_at(world, (RoadSpot){vehicle->road[row], vehicle->offset_m[row]});
    vehicle_park(world, row, &here);
}

/* Of the roads from a call, that which its route takes. */
static const RoadSpot *first_spot(const World *world, Row call, VehicleKind kind,
                                  const Place *place)
{
    Route route = table_route(&world->course_stop.rows, world->course_stop.route[call]);
    const RoadSpot *found = NULL;
    FOR_EACH (spot, place) {
        const Road *road = &world->network.roads.items[spot->road];
        if (road->users >> kind & 1 && (!found || (route.count && route.items[0] == road->key)))
            found = spot;
    }
    return found;
}

static Brought street_bring(World *world, Row run)
{
    VehicleKind kind = street_vehicle(world->line.mode[run_line(world, run)]);
    for (Row call = run_call(world, run); call != NO_ROW; call = call_after(world, call)) {
        Place place = place_of_call(world, call, LEAVING);
        const RoadSpot *spot = first_spot(world, call, kind, &place);
        if (!spot)
            continue;
        lanes_occupy(world);
        Itinerary here = staying_at(world, *spot);
        world->run.course_stop[run] = world->course_stop.rows.id[call];
        Row row =
            vehicle_add(world, kind, (Errand){.bus_stop = world->run.course_stop[run]}, &here);
        world->vehicle.entered_tick[row] = world_tick(world);
        world->vehicle.run[row] = world->run.rows.id[run];
        world->run.vehicle[run] = world->vehicle.rows.id[row];
        return BROUGHT_TO_CALL;
    }
    return BROUGHT_NONE;
}

static Row street_send(Router *router, World *world, Row run, int64_t *arrival_tick)
{
    (void)arrival_tick;
    VehicleTable *vehicle = &world->vehicle;
    Row row = run_vehicle(world, run), before = run_call(world, run);
    Place from = {.count = 1, .items = {{vehicle->road[row], vehicle->offset_m[row]}}};
    Itinerary way = {0};
    Row call = call_after(world, before);
    for (; call != NO_ROW && !call_find_way(router, world, before, call, &from, &way);
         call = call_after(world, call)) {
        incident_unreachable(world, call_point(world, call));
        before = NO_ROW;
    }
    if (call != NO_ROW) {
        vehicle->bus_stop[row] = world->course_stop.rows.id[call];
        vehicle_reroute(world, row, &way);
        vehicle->detours[row] = 0;
        vehicle->delay_ticks[row] = vehicle->delay_node[row] = 0;
        vehicle->entered_tick[row] = vehicle->road_tick[row] = world_tick(world);
        vehicle->driven_m[row] = -vehicle->offset_m[row];
    }
    vec_free(&way.legs);
    return call;
}

static void street_take_away(World *world, Row run)
{
    if (!world->run.vehicle[run])
        return;
    lanes_occupy(world);
    vehicle_remove(world, run_vehicle(world, run));
}

static Point street_point(const World *world, Row run)
{
    return vehicle_point(world, run_vehicle(world, run));
}

static Row run_train(const World *world, Row run)
{
    return row_of(world, train, world->run.train[run]);
}

static Brought track_bring(World *world, Row run)
{
    PointList stops = {0};
    for (Row call = run_call(world, run); call != NO_ROW; call = call_after(world, call))
        vec_push(&stops, call_point(world, call));
    Row line = run_line(world, run);
    if (stops.count >= 2)
        world->run.train[run] =
            train_start(world, train_kind_of(world->line.mode[line]), points_of(&stops),
                        world->run.rows.id[run], text_of(world, line, name, line));
    vec_free(&stops);
    return world->run.train[run] ? BROUGHT_SOON : BROUGHT_NONE;
}

static Row track_send(Router *router, World *world, Row run, int64_t *arrival_tick)
{
    (void)router, (void)arrival_tick;
    train_depart(world, run_train(world, run));
    return call_after(world, run_call(world, run));
}

static void track_take_away(World *world, Row run)
{
    train_remove(world, run_train(world, run));
}

static Point track_point(const World *world, Row run)
{
    return train_point(world, run_train(world, run));
}

static Brought water_bring(World *world, Row run)
{
    (void)world, (void)run;
    return BROUGHT_TO_CALL;
}

static Row water_send(Router *router, World *world, Row run, int64_t *arrival_tick)
{
    (void)router;
    Point ends[2];
    Row call = run_call(world, run), next = call_after(world, call);
    double m_per_s = FULL_AHEAD * line_rules(world, run_line(world, run))->timetable_kmh / 3.6;
    int64_t soonest = world_tick(world) + 1 +
                      ticks_of_s(path_length_m(call_ferry_path(world, call, ends)) / m_per_s),
            due = world->run.start_tick[run] + ticks_of_s(world->course_stop.arrive_s[next]);
    *arrival_tick = soonest > due ? soonest : due;
    return next;
}

static void water_take_away(World *world, Row run)
{
    (void)world, (void)run;
}

static Point water_point(const World *world, Row row)
{
    const RunTable *run = &world->run;
    Point ends[2];
    Points path = call_ferry_path(world, call_before(world, run_call(world, row)), ends);
    double left_m = path_length_m(path) * (double)(world_tick(world) - run->since_tick[row]) /
                    (double)(run->until_tick[row] - run->since_tick[row]);
    for (size_t i = 1; i < path.count; i++) {
        double metres = point_distance(path.items[i - 1], path.items[i]);
        if (left_m < metres)
            return segment_at((Segment){path.items[i - 1], path.items[i]}, left_m / metres);
        left_m -= metres;
    }
    return path.items[path.count - 1];
}

const Carrier *carrier_of(const World *world, Row run)
{
    static const Carrier carriers[GUIDEWAYS] = {
        [GUIDEWAY_STREET] = {street_bring, street_send, street_take_away, street_point},
        [GUIDEWAY_TRACK] = {track_bring, track_send, track_take_away, track_point},
        [GUIDEWAY_WATER] = {water_bring, water_send, water_take_away, water_point},
    };
    return &carriers[world->course.guideway[row_of(world, course, world->run.course[run])]];
}

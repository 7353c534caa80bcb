#include "found/transit/railways.h"
#include "sim/rail/trains.h"
#include "world/transit.h"

/* A train that stops this near to a station serves it. */
#define SERVED_M 300.0
#define LINE_LEAST_M 500.0

enum {
    ENDS_TRIED = 24
};

typedef struct {
    Point at;
    bool edge;
} End;

typedef VEC(End) Ends;

typedef struct {
    const World *world;
    Ends ends;
    PointList served;
} Planner;

static bool is_served(const Planner *planner, Point station)
{
    FOR_EACH (at, &planner->served) {
        if (point_distance(*at, station) < SERVED_M)
            return true;
    }
    return false;
}

/* Adds to the stops the furthest end that lies onward, and to which a train can go on. */
static bool extend(const Planner *planner, TrainKind kind, PointList *stops, RailPlan *plan)
{
    Point from = stops->items[stops->count - 1], onward = point_sub(from, stops->items[0]);
    Heap furthest = {0};
    for (uint32_t i = 0; i < planner->ends.count; i++) {
        Point at = planner->ends.items[i].at;
        if (point_distance(from, at) > LINE_LEAST_M && point_dot(point_sub(at, from), onward) >= 0)
            heap_push(&furthest, (uint64_t)(4 * MAP_LIMIT_M - point_distance(from, at)), i);
    }
    bool found = false;
    for (int tries = 0; !found && furthest.count && tries < ENDS_TRIED; tries++) {
        RailPlan tried = {0};
        Error error;
        vec_push(stops, planner->ends.items[heap_pop(&furthest).value].at);
        found = train_plan(planner->world, kind, points_of(stops), &tried, &error);
        rail_plan_free(found ? plan : &tried);
        if (found)
            *plan = tried;
        else
            stops->count--;
    }
    vec_free(&furthest);
    return found;
}

static bool is_edge(const Planner *planner, Point at)
{
    FOR_EACH (end, &planner->ends) {
        if (end->edge && point_distance(end->at, at) < PLATFORM_REACH_M)
            return true;
    }
    return false;
}

static void call_at_stations(Planner *planner, Points line, MappedRoute *route)
{
    const World *world = planner->world;
    Heap passed = {0};
    FOR_ROWS (row, &world->station) {
        for (size_t i = 1; i < line.count; i++) {
            Segment segment = {line.items[i - 1], line.items[i]};
            if (segment_distance(segment, station_point(world, row)) <= PLATFORM_REACH_M) {
                heap_push(&passed, i, row);
                break;
            }
        }
    }
    while (passed.count) {
        Row row = heap_pop(&passed).value;
        /* No object of the map has such a key. */
        MappedStop stop = {UINT64_MAX / 2 - row, station_point(world, row),
                           value_name(table_text(&world->station.rows, world->station.name[row])),
                           true, true};
        vec_push(&route->stops, stop);
        vec_push(&route->pattern.stops, stop.at);
        vec_push(&planner->served, stop.at);
    }
    vec_free(&passed);
}

static MappedRoute route_along(Planner *planner, Row track, Points line)
{
    static const TransitMode modes[] = {[TRAIN_MAIN_LINE] = TRANSIT_TRAIN,
                                        [TRAIN_METRO] = TRANSIT_METRO,
                                        [TRAIN_TRAM] = TRANSIT_TRAM};
    const TrackTable *tracks = &planner->world->track;
    MappedRoute route = {.mode = modes[tracks->kind[track]],
                         .name = value_name(table_text(&tracks->rows, tracks->name[track])),
                         .both_ways = true};
    Point last = line.items[line.count - 1];
    vec_push(&route.pattern.shape, (ShapePoint){line.items[0], false});
    for (size_t i = 0; i < line.count; i++)
        vec_push(&route.pattern.shape,
                 (ShapePoint){line.items[i], i == 0 && is_edge(planner, line.items[0])});
    vec_push(&route.pattern.shape, (ShapePoint){last, is_edge(planner, last)});
    call_at_stations(planner, line, &route);
    return route;
}

static void serve(Planner *planner, Point station, MappedRoutes *routes)
{
    Row track = track_near(planner->world, station, PLATFORM_REACH_M);
    if (track == NO_ROW)
        return;
    TrainKind kind = planner->world->track.kind[track];
    PointList stops = {0};
    RailPlan plan = {0};
    vec_push(&stops, station);
    if (extend(planner, kind, &stops, &plan)) {
        stops.items[0] = stops.items[1];
        stops.items[1] = station;
        extend(planner, kind, &stops, &plan);
        vec_push(routes, route_along(planner, track, points_of(&plan.line)));
    }
    rail_plan_free(&plan);
    vec_free(&stops);
}

MappedRoutes railways_unserved(const World *world)
{
    Planner planner = {.world = world};
    FOR_ROWS (call, &world->course_stop) {
        if (world->line.mode[call_line(world, call)] != TRANSIT_BUS)
            vec_push(&planner.served, call_point(world, call));
    }
    FOR_ROWS (row, &world->station)
        vec_push(&planner.ends, (End){station_point(world, row), false});
    FOR_ROWS (row, &world->track_node) {
        if (world->track_node.edge[row])
            vec_push(&planner.ends,
                     (End){track_node_point(world, world->track_node.rows.id[row]), true});
    }
    MappedRoutes routes = {0};
    FOR_ROWS (row, &world->station) {
        if (!is_served(&planner, station_point(world, row)))
            serve(&planner, station_point(world, row), &routes);
    }
    vec_free(&planner.ends);
    vec_free(&planner.served);
    return routes;
}

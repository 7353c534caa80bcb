#include "view/layers/bus_legs.h"
#include "sim/transit/course_line.h"
#include "view/layers/layers.h"
#include "world/society.h"

#define STEP_M 6.0
/* A point is left out if it is this near the straight line between its neighbours. */
#define STRAIGHT_M 0.02

enum {
    /* A search may visit every road, so a larger town gets fewer. */
    SEARCHED_ROADS_PER_FRAME = 50000
};

/* The calls that end a leg, in order of id: those of the first course in each direction of a line.
 * The caller frees them. */
static IdList leg_ends(const World *world)
{
    Map shown = {0}, directions = {0};
    FOR_ROWS (course, &world->course) {
        if (map_add(&directions,
                    map_key(world->course.line[course], world->course.direction[course])))
            map_add(&shown, world->course.rows.id[course]);
    }
    IdList calls = {0};
    FOR_ROWS (call, &world->course_stop) {
        if (world->course_stop.position[call] && map_get(&shown, world->course_stop.course[call]))
            vec_push(&calls, world->course_stop.rows.id[call]);
    }
    map_free(&shown);
    map_free(&directions);
    return calls;
}

/* Keeps a leg for each of those. The new ones are routed first. */
static bool follow_stops(BusLegs *all, const World *world)
{
    if (all->changes == world->transit.changes)
        return false;
    all->changes = world->transit.changes;
    IdList calls = leg_ends(world);
    size_t kept = 0;
    FOR_EACH (leg, &all->legs) {
        if (kept < calls.count && calls.items[kept] == leg->stop)
            all->legs.items[kept++] = *leg;
        else
            vec_free(&leg->path);
    }
    all->legs.count = all->next = kept;
    for (; kept < calls.count; kept++) {
        Row line = call_line(world, row_of(world, course_stop, calls.items[kept]));
        vec_push(&all->legs,
                 (BusLeg){.stop = calls.items[kept], .line = world->line.rows.id[line]});
    }
    all->due = all->legs.count;
    vec_free(&calls);
    return true;
}

static void extend(PointList *path, Point to)
{
    if (path->count >= 2 && segment_distance((Segment){path->items[path->count - 2], to},
                                             path->items[path->count - 1]) < STRAIGHT_M)
        path->count--;
    vec_push(path, to);
}

static void trace(const World *world, const Itinerary *way, PointList *path)
{
    for (size_t i = 0; i < way->legs.count; i++) {
        const Road *road = &world->network.roads.items[network_road(world, way->legs.items[i])];
        double from_m = i == 0 ? way->start_m : 0;
        double span_m = (i + 1 == way->legs.count ? way->end_m : road->length_m) - from_m;
        int steps = (int)(most(span_m, 0) / STEP_M) + 1;
        for (int step = 0; step <= steps; step++)
            extend(path, road_pose(world, road, from_m + span_m * step / steps, 0).at);
    }
}

static void route(Router *router, BusLegs *all, const World *world, size_t index)
{
    BusLeg *leg = &all->legs.items[index];
    Row call = row_of(world, course_stop, leg->stop), before = call_before(world, call);
    leg->path.count = 0;
    if (world->course.guideway[call_course(world, call)] != GUIDEWAY_STREET) {
        if (!call_trace(world, before, &leg->path))
            leg->path.count = 0;
        return;
    }
    Place from = place_of_call(world, before, LEAVING);
    Itinerary way = {0};
    if (call_find_way(router, world, before, call, &from, &way))
        trace(world, &way, &leg->path);
    vec_free(&way.legs);
}

bool bus_legs_update(BusLegs *all, const World *world, bool follow_traffic)
{
    bool changed = follow_stops(all, world);
    if (world->edits.count || (follow_traffic && all->tick != world_tick(world))) {
        all->due = all->legs.count;
        all->tick = world_tick(world);
    }
    size_t allowed = 1 + SEARCHED_ROADS_PER_FRAME / (world->network.roads.count + 1);
    Router router = {0};
    for (; all->due && allowed; allowed--, all->due--) {
        all->next = all->next < all->legs.count ? all->next : 0;
        route(&router, all, world, all->next++);
        changed = true;
    }
    router_free(&router);
    return changed;
}

void bus_legs_free(BusLegs *all)
{
    FOR_EACH (leg, &all->legs)
        vec_free(&leg->path);
    vec_free(&all->legs);
}

void list_bus_leg(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    FOR_EACH (leg, &views->bus_legs.legs)
        rows_add(rows, &(BusLegRow){leg->stop, leg->line, {leg->path.items, leg->path.count}});
}

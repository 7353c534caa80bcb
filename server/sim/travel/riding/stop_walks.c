#include "sim/travel/riding/stop_walks.h"
#include "sim/travel/walking.h"
#include "world/roads.h"
#include <stdatomic.h>

enum {
    COSTS_PER_TICK = (int)(TICK_S * 1000) * COSTS_PER_MS
};

RideSearch *ride_search(Router *router)
{
    if (!router->rides)
        router->rides = memory_new(1, sizeof *router->rides);
    return router->rides;
}

static uint32_t cost_to_link(const World *world, Foothold foothold)
{
    return walk_cost_of(world, point_distance(foothold.at, link_point(world, foothold.spot.link,
                                                                      foothold.spot.along_m)));
}

static int by_node(const void *a, const void *b)
{
    const StopLink *first = a, *second = b;
    return first->node != second->node ? COMPARE(first->node, second->node)
                                       : COMPARE(first->stop, second->stop);
}

void stops_join(RidePlanner *planner, const World *world)
{
    for (uint32_t stop = 0; stop < planner->stops.count; stop++) {
        Foothold foothold = foothold_at(world, planner->stops.items[stop].at);
        LegSpot spots[2];
        if (foothold.spot.link == NO_ROW || !walk_spots(world, foothold.spot, spots))
            continue;
        uint32_t off = cost_to_link(world, foothold),
                 before = (uint32_t)(spots->cost * spots->share);
        StopLink link = {stop,         off + before,       off,
                         spots->start, foothold.spot.link, (float)foothold.spot.along_m};
        vec_push(&planner->links, link);
        link.node = spots->end;
        link.node_cost = off + spots->cost - before;
        vec_push(&planner->links, link);
    }
    vec_sort(&planner->links, by_node);
    uint32_t nodes = digraph_size(routing_graph(world, PROFILE_FOOT));
    planner->node_count = nodes;
    planner->node_stops = memory_new(nodes, sizeof *planner->node_stops);
    planner->first_link = memory_new(nodes + 1, sizeof *planner->first_link);
    FOR_EACH (link, &planner->links)
        planner->first_link[link->node + 1]++;
    for (uint32_t node = 0; node < nodes; node++)
        planner->first_link[node + 1] += planner->first_link[node];
}

typedef struct {
    RideSearch *search;
    const RidePlanner *planner;
    uint32_t reach;
    StopWalks *walks;
} Flood;

static void offer_stop(const Flood *flood, uint32_t stop, uint32_t cost)
{
    if (cost > flood->reach || cost > flood->planner->stops.items[stop].reach)
        return;
    int32_t time = (int32_t)cost;
    uint32_t *slot = &flood->search->slots.items[stop];
    if (!*slot) {
        vec_push(flood->walks, (StopWalk){stop, time});
        *slot = (uint32_t)flood->walks->count;
    } else if (time < flood->walks->items[*slot - 1].time) {
        flood->walks->items[*slot - 1].time = time;
    }
}

static void offer_node(const Flood *flood, uint32_t node, uint32_t cost)
{
    RideSearch *search = flood->search;
    if (cost > flood->reach || cost >= search->costs.items[node])
        return;
    if (search->costs.items[node] == NO_WAY)
        vec_push(&search->visited, node);
    search->costs.items[node] = cost;
    heap_push(&search->heap, cost, node);
}

#define FOR_STOP_LINKS(link, planner, node)                                                        \
    for (const StopLink *link = (planner)->links.items + (planner)->first_link[node];              \
         link < (planner)->links.items + (planner)->first_link[(node) + 1]; link++)

static void spread(const Flood *flood, const World *world)
{
    const Digraph *graph = routing_graph(world, PROFILE_FOOT);
    const Costs *costs = routing_costs(world, PROFILE_FOOT);
    RideSearch *search = flood->search;
    while (search->heap.count) {
        HeapItem next = heap_pop(&search->heap);
        uint32_t node = next.value, cost = (uint32_t)next.key;
        if (cost != search->costs.items[node])
            continue;
        FOR_STOP_LINKS(link, flood->planner, node)
        offer_stop(flood, link->stop, cost + costs->leaving.items[node] + link->node_cost);
        FOR_ARCS (arc, graph, node)
            offer_node(flood, arc->head, cost + arc_cost(costs, node, arc));
    }
    FOR_EACH (node, &search->visited)
        search->costs.items[*node] = NO_WAY;
    search->visited.count = 0;
}

static Flood flood_begin(RideSearch *search, const RidePlanner *planner, uint32_t reach,
                         StopWalks *walks)
{
    while (search->costs.count < planner->node_count)
        vec_push(&search->costs, NO_WAY);
    while (search->slots.count < planner->stops.count)
        vec_push(&search->slots, 0);
    walks->count = 0;
    return (Flood){search, planner, reach, walks};
}

static void flood_end(const Flood *flood)
{
    FOR_EACH (walk, flood->walks)
        flood->search->slots.items[walk->stop] = 0;
}

static const NodeStops *stops_of_node(RideSearch *search, const RidePlanner *planner,
                                      const World *world, Row node)
{
    NodeStops *known = atomic_load(&planner->node_stops[node]);
    if (known)
        return known;
    double reach_m =
        planner->stamp.reach_m *
        (served_at(planner, node_point(world, node)) & STATION_NEAR ? STATION_REACH : 1);
    Flood flood = flood_begin(search, planner, walk_cost_of(world, reach_m), &search->flooded);
    offer_node(&flood, node, 0);
    spread(&flood, world);
    flood_end(&flood);
    NodeStops *found = memory_new(1, sizeof *found + flood.walks->count * sizeof *found->items);
    FOR_EACH (walk, flood.walks)
        found->items[found->count++] = *walk;
    if (atomic_compare_exchange_strong(&planner->node_stops[node], &known, found))
        return found;
    free(found);
    return known;
}

/* How a point joins the foot graph. */
typedef struct {
    Foothold foothold;
    size_t count;
    LegSpot spots[2];
    uint32_t off_link, to_ends[2];
} Joint;

static Joint joint_of(const RidePlanner *planner, const World *world, Foothold foothold)
{
    Joint joint = {.foothold = foothold};
    if (foothold.spot.link == NO_ROW || !planner->links.count)
        return joint;
    joint.count = walk_spots(world, foothold.spot, joint.spots);
    joint.off_link = cost_to_link(world, foothold);
    for (size_t i = 0; i < joint.count; i++)
        joint.to_ends[i] = joint.off_link + joint.spots[i].cost -
                           (uint32_t)(joint.spots[i].cost * joint.spots[i].share);
    return joint;
}

/* Adds the stops on the point's own link, and turns costs into ticks. */
static void finish_walks(const Flood *flood, const World *world, const Joint *joint)
{
    LinkSpot own = joint->foothold.spot;
    if (joint->count) {
        double cost_per_m = joint->spots->cost / most(world->link.length_m[own.link], 0.01);
        FOR_STOP_LINKS(link, flood->planner, joint->spots->start)
        {
            if (link->link == own.link)
                offer_stop(flood, link->stop,
                           joint->off_link + link->link_cost +
                               (uint32_t)(fabs(link->along_m - own.along_m) * cost_per_m));
        }
    }
    flood_end(flood);
    FOR_EACH (walk, flood->walks)
        walk->time = (walk->time + COSTS_PER_TICK - 1) / COSTS_PER_TICK;
}

void stop_walks_find(RideSearch *search, const RidePlanner *planner, const World *world,
                     Foothold from, StopWalks *walks)
{
    Joint joint = joint_of(planner, world, from);
    const NodeStops *near[2];
    for (size_t i = 0; i < joint.count; i++)
        near[i] = stops_of_node(search, planner, world, joint.spots[i].end);
    Flood flood = flood_begin(search, planner, NO_WAY, walks);
    for (size_t i = 0; i < joint.count; i++) {
        for (const StopWalk *walk = near[i]->items; walk < near[i]->items + near[i]->count; walk++)
            offer_stop(&flood, walk->stop, joint.to_ends[i] + (uint32_t)walk->time);
    }
    finish_walks(&flood, world, &joint);
}

void stop_walks_within(RideSearch *search, const RidePlanner *planner, const World *world,
                       Foothold from, double reach_m, StopWalks *walks)
{
    Joint joint = joint_of(planner, world, from);
    Flood flood = flood_begin(search, planner, walk_cost_of(world, reach_m), walks);
    for (size_t i = 0; i < joint.count; i++)
        offer_node(&flood, joint.spots[i].end, joint.to_ends[i]);
    spread(&flood, world);
    finish_walks(&flood, world, &joint);
}

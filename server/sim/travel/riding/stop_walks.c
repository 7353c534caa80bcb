#include "sim/travel/riding/stop_walks.h"
#include "sim/travel/walking.h"
#include "world/roads.h"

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
    int32_t time = (int32_t)((cost + COSTS_PER_TICK - 1) / COSTS_PER_TICK);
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

static void spread(const Flood *flood, const Digraph *graph, const Costs *costs)
{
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
}

void stop_walks_find(RideSearch *search, const RidePlanner *planner, const World *world,
                     Foothold from, double reach_m, StopWalks *walks)
{
    const Digraph *graph = routing_graph(world, PROFILE_FOOT);
    LegSpot spots[2];
    size_t count = from.spot.link == NO_ROW ? 0 : walk_spots(world, from.spot, spots);
    walks->count = 0;
    if (!count || !planner->links.count)
        return;
    while (search->costs.count < digraph_size(graph))
        vec_push(&search->costs, NO_WAY);
    while (search->slots.count < planner->stops.count)
        vec_push(&search->slots, 0);

    Flood flood = {search, planner, walk_cost_of(world, reach_m), walks};
    uint32_t off = cost_to_link(world, from);
    double cost_per_m = spots->cost / most(world->link.length_m[from.spot.link], 0.01);
    FOR_STOP_LINKS(link, planner, spots->start)
    {
        if (link->link == from.spot.link)
            offer_stop(&flood, link->stop,
                       off + link->link_cost +
                           (uint32_t)(fabs(link->along_m - from.spot.along_m) * cost_per_m));
    }
    for (const LegSpot *spot = spots; spot < spots + count; spot++)
        offer_node(&flood, spot->end, off + spot->cost - (uint32_t)(spot->cost * spot->share));
    spread(&flood, graph, routing_costs(world, PROFILE_FOOT));

    FOR_EACH (node, &search->visited)
        search->costs.items[*node] = NO_WAY;
    search->visited.count = 0;
    FOR_EACH (walk, walks)
        search->slots.items[walk->stop] = 0;
}

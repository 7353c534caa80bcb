#include "base/routing/astar.h"
#include <string.h>

typedef struct {
    AStar *astar;
    const Digraph *graph;
    const Costs *costs;
    Point goal; /* The targets lie within `goal_m` of this. */
    double goal_m;
    uint32_t best;
} Search;

static void begin(AStar *astar, size_t vertices)
{
    astar->open.count = astar->expanded = 0;
    if (++astar->search == 0 || astar->labels.count < vertices) {
        vec_resize(&astar->labels, vertices);
        memset(astar->labels.items, 0, vertices * sizeof(AStarLabel));
        astar->search = 1;
    }
}

static inline uint64_t least_total(const Search *search, uint32_t vertex, uint32_t cost)
{
    double left_m =
        point_distance(vertex_point(search->graph, vertex), search->goal) - search->goal_m;
    return cost + (uint64_t)(most(left_m, 0) * search->costs->least_per_m);
}

static inline void reach(Search *search, uint32_t vertex, uint32_t cost, uint32_t tail,
                         uint32_t arc)
{
    AStar *astar = search->astar;
    AStarLabel *label = &astar->labels.items[vertex];
    if (cost >= search->best || (label->search == astar->search && label->cost <= cost))
        return;
    *label = (AStarLabel){astar->search, cost, tail, arc};
    uint64_t total = least_total(search, vertex, cost);
    if (total < search->best)
        heap_push(&astar->open, total, vertex);
}

static void trace(const AStar *astar, uint32_t last, GraphPath *path)
{
    const AStarLabel *labels = astar->labels.items, *label = &labels[last];
    size_t count = 0;
    for (; label->tail != NO_VERTEX; label = &labels[label->tail])
        count++;
    path->source = label->arc;
    vec_resize(&path->arcs, count);
    for (label = &labels[last]; count; label = &labels[label->tail])
        path->arcs.items[--count] = label->arc;
}

bool astar_find(AStar *astar, const Digraph *graph, const Costs *costs, const PathQuery *query,
                GraphPath *path)
{
    const Terminals *sources = &query->sources, *targets = &query->targets;
    begin(astar, digraph_size(graph));
    if (targets->count == 0)
        return false;
    Search search = {astar, graph, costs, .best = query->limit};
    FOR_EACH (target, targets)
        search.goal = point_step(search.goal, vertex_point(graph, target->vertex),
                                 1 / (double)targets->count);
    FOR_EACH (target, targets)
        search.goal_m =
            most(search.goal_m, point_distance(search.goal, vertex_point(graph, target->vertex)));
    for (uint32_t i = 0; i < sources->count; i++)
        reach(&search, sources->items[i].vertex, sources->items[i].cost, NO_VERTEX, i);

    while (astar->open.count && astar->open.items[0].key < search.best) {
        HeapItem item = heap_pop(&astar->open);
        uint32_t tail = item.value, cost = astar->labels.items[tail].cost;
        if (item.key != least_total(&search, tail, cost))
            continue;
        astar->expanded++;
        for (uint32_t i = 0; i < targets->count; i++) {
            if (targets->items[i].vertex == tail && cost + targets->items[i].cost < search.best) {
                search.best = cost + targets->items[i].cost;
                path->target = i;
            }
        }
        FOR_ARCS (arc, graph, tail)
            reach(&search, arc->head, cost + arc_cost(costs, tail, arc), tail,
                  (uint32_t)(arc - graph->arcs.items));
    }
    if (search.best == query->limit)
        return false;
    path->cost = search.best;
    trace(astar, targets->items[path->target].vertex, path);
    return true;
}

void astar_free(AStar *astar)
{
    vec_free(&astar->labels);
    vec_free(&astar->open);
}

/* server/base/routing/astar.h
 *
 * The cheapest path by A*, which needs nothing prepared. Among equal paths its choice follows from
 * the graph, the costs and the terminals alone. A zeroed AStar is ready.
 */
#pragma once
#include "base/heap.h"
#include "base/routing/digraph.h"

typedef struct {
    uint32_t search; /* The rest is from an earlier search unless this is the latest. */
    uint32_t cost;
    uint32_t tail, arc; /* By which it was reached; or NO_VERTEX, and a place among the sources. */
} AStarLabel;

typedef struct {
    VEC(AStarLabel) labels;
    Heap open;
    uint32_t search;
    uint32_t expanded; /* How many vertices the last search took. */
} AStar;

bool astar_find(AStar *astar, const Digraph *graph, const Costs *costs, const PathQuery *query,
                GraphPath *path);
void astar_free(AStar *astar);

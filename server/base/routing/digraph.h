/* server/base/routing/digraph.h
 *
 * A directed graph on the plane, the costs of going over it, and what is asked of a search. Costs
 * are whole numbers, so that every way of adding them up agrees.
 */
#pragma once
#include "base/geometry.h"
#include "common/memory.h"
#include <stdint.h>

/* No path costs this much, and two such add up without overflow. */
#define NO_WAY UINT32_C(0x7FFFFFFF)
/* The most that an arc, a vertex or the penalty may cost. */
#define COST_MAX (NO_WAY / 4)
#define NO_VERTEX UINT32_MAX

typedef struct {
    uint32_t head;
    uint32_t cost; /* At least 1. */
    int32_t label; /* For the graph's owner. */
    uint8_t users; /* A bit for each who may take it, */
    uint8_t fined; /* and for each who then pays the penalty. */
} Arc;

typedef struct {
    uint32_t first_arc; /* Its arcs end where the next vertex's begin. */
    uint32_t site;
    float x, y;
} GraphVertex;

/* Vertices that are best kept together, such as the roads out of one junction. */
typedef struct {
    Point at;
    uint32_t id; /* The same when the graph is built again after an edit. */
} GraphSite;

typedef struct {
    VEC(GraphVertex) vertices; /* And one more. */
    VEC(Arc) arcs;
    VEC(GraphSite) sites;
} Digraph;

static inline uint32_t digraph_size(const Digraph *graph)
{
    return (uint32_t)graph->vertices.count - 1;
}

static inline Point vertex_point(const Digraph *graph, uint32_t vertex)
{
    return (Point){graph->vertices.items[vertex].x, graph->vertices.items[vertex].y};
}

void digraph_free(Digraph *graph);

#define FOR_ARCS(arc, graph, tail)                                                                 \
    for (__typeof__((graph)->arcs.items[0]) *arc =                                                 \
             (graph)->arcs.items + (graph)->vertices.items[tail].first_arc;                        \
         arc != (graph)->arcs.items + (graph)->vertices.items[(tail) + 1].first_arc; arc++)

/* The arc with this label, or NULL. */
static inline Arc *digraph_arc(const Digraph *graph, uint32_t tail, int32_t label)
{
    FOR_ARCS (arc, graph, tail) {
        if (arc->label == label)
            return arc;
    }
    return NULL;
}

/* What the graph costs one kind of user. */
typedef struct {
    uint8_t user; /* Their bit. */
    uint32_t penalty;
    VEC(uint32_t) leaving; /* By vertex: added to each of its arcs. */
    double least_per_m;    /* No arc costs less than this times the distance between its ends. */
} Costs;

static inline uint32_t arc_cost(const Costs *costs, uint32_t tail, const Arc *arc)
{
    if (!(arc->users & costs->user))
        return NO_WAY;
    return costs->leaving.items[tail] + arc->cost + (arc->fined & costs->user ? costs->penalty : 0);
}

/* What `least_per_m` may be, for the costs as they are. */
double digraph_least_per_m(const Digraph *graph, const Costs *costs);

/* A vertex at which a path may begin or end, and what that adds to its cost. */
typedef struct {
    uint32_t vertex, cost;
    uint32_t tag; /* For the caller. */
    bool fined;   /* The cost includes the penalty. */
} Terminal;

typedef VEC(Terminal) Terminals;

typedef struct {
    Terminals sources, targets;
    uint32_t limit; /* A path must cost less; at most NO_WAY. */
} PathQuery;

typedef struct {
    uint32_t cost;
    uint32_t source, target; /* Places in the query's lists. */
    VEC(uint32_t) arcs;
} GraphPath;

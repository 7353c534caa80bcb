/* server/world/routing/state.h
 *
 * What lies behind routing.h. Private to world/.
 */
#pragma once
#include "base/routing/metric.h"
#include "world/routing.h"
#include <stdatomic.h>

/* A vertex of the turn graph. */
typedef struct {
    uint32_t road, next; /* The road's next vertex. */
    uint32_t delay_ms;
} RoadVertex;

typedef enum {
    LAYER_MOTOR,
    LAYER_BICYCLE,
    LAYER_FOOT,
    ROUTING_LAYERS,
} LayerKind;

/* The part of a graph that some profiles share, and its hierarchy. */
typedef struct {
    const Digraph *graph;
    uint8_t users;
    enum {
        HIERARCHY_STALE,
        HIERARCHY_BUILT,
        HIERARCHY_UNFIT,
    } state;
    Dissection dissection;
    Hierarchy hierarchy;
    _Atomic uint64_t astar_ns; /* Spent since it became stale. */
} RoutingLayer;

typedef struct {
    RoutingLayer *layer;
    Costs costs;
    Metric metric; /* While the layer's hierarchy is built. */

    /* What tells whether refreshing the metric will pay. */
    _Atomic uint32_t searches; /* Since the costs last changed, */
    uint32_t searches_before;  /* and between that change and the one before. */
    int64_t changed_tick;
    _Atomic uint64_t astar_searches, astar_ns;
} ProfileState;

typedef struct Routing {
    Digraph turn_graph, foot_graph;
    VEC(RoadVertex) road_vertices;
    RoutingLayer layers[ROUTING_LAYERS];
    ProfileState profiles[PROFILES];
} Routing;

void turn_graph_build(Routing *routing, const World *world);
void foot_graph_build(Routing *routing, const World *world);

/* server/world/graph.h
 *
 * The roads as a graph over rows, for walking and for what is derived from it. It is rebuilt by
 * world_settle after any change to nodes or links.
 */
#pragma once
#include "base/geometry.h"
#include "schema/tables.h"

struct World;

/* What a link is to vehicles, whatever closes it for a time. */
typedef enum {
    TIER_UNDRIVEN,
    TIER_MINOR, /* A service road, a cycle path or the like, which main roads just pass. */
    TIER_MAIN,
} Tier;

/* A link as seen from one of its nodes. */
typedef struct {
    Leg leg; /* Leaving the node. */
    Row link, far_node;
    Access access, access_back; /* Of that leg, and of the one that comes to the node. */
    uint8_t tier;
} Arm;

typedef struct {
    const Arm *items;
    size_t count;
} Arms;

/* Roads joined to one another, whatever their direction. */
typedef struct {
    double length_m;
    double road_m; /* Of its public roads. */
    Row first_node;
} Piece;

typedef struct {
    bool stale;
    VEC(uint32_t) first_arm; /* By node row, with one more at the end. */
    VEC(Arm) arms;           /* Each node's in order of link id. */
    VEC(uint32_t) piece_of;  /* By node row. */
    VEC(Piece) pieces;       /* In order of their lowest node id. */
    uint32_t main_piece;     /* That with the most road, where the town lives. */
    VEC(uint8_t) main_users; /* By link row; see link_main_users. */
    VEC(Row) wide_curves; /* Nodes with a radius of their own, whose arcs may lie far from them. */
    Box bounds;
} RoadGraph;

void graph_build(struct World *world);
/* Its first step. */
void graph_list_arms(struct World *world);
void graph_free(RoadGraph *graph);

static inline Arms graph_arms(const RoadGraph *graph, Row node)
{
    uint32_t first = graph->first_arm.items[node];
    return (Arms){graph->arms.items + first, graph->first_arm.items[node + 1] - first};
}

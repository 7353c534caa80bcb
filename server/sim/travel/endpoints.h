/* server/sim/travel/endpoints.h
 *
 * A mode's graph by its true times, and how any point is joined to it: what matrices and isochrones
 * share. The world must stay as it is while they are in use.
 */
#pragma once
#include "base/routing/tree.h"
#include "sim/traffic/router.h"

/* A place further than this from any way for the mode has none. */
#define MATRIX_REACH_M 1000.0

typedef struct {
    const World *world;
    Profile profile;
    const Digraph *graph;
    Costs costs; /* A walker's are the world's own. */
} ModeGraph;

/* For PROFILE_FOOT or a VehicleKind's profile. */
ModeGraph mode_graph_open(const World *world, Profile profile);
void mode_graph_close(ModeGraph *mode);
PathSums road_sums(const ModeGraph *mode, uint32_t index);
PathSums arc_sums(const ModeGraph *mode, uint32_t tail, const Arc *arc);

/* A place on a road, or on a leg. */
typedef struct {
    Leg line;
    double share; /* Of the way along it. */
    uint32_t cost;
    PathSums sums; /* These two are of the whole line. */
} Spot;

/* How a place is left, or come to. */
typedef struct {
    VEC(Spot) spots;
    Terminals terminals;
    VEC(PathSums) sums; /* By terminal. */
} Door;

typedef struct {
    Door doors[2];     /* By PlaceUse. */
    PathSums approach; /* On foot, between the place and its way. */
    uint32_t junction; /* As a Place's. */
    Point at;
} Endpoint;

/* By the nearest way, which is of the main network if it can be. */
Endpoint endpoint_at(const ModeGraph *mode, Point at);
void endpoint_free(Endpoint *endpoint);

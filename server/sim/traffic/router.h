/* server/sim/traffic/router.h
 *
 * Finds the quickest drive or the shortest walk between two spots on the roads, by A* over whole
 * numbers. Ties go by the order of ids. It only reads the world, so routers may run side by side.
 * A zeroed Router is ready.
 */
#pragma once
#include "world/world.h"

typedef enum {
    MODE_DRIVE,
    MODE_WALK, /* Either way along anything but a motorway. */
} TravelMode;

typedef struct {
    Row link;
    double along_m; /* From its from_node. */
    int heading;    /* 1 or -1 for someone who cannot turn round; otherwise 0. */
} RoadSpot;

typedef struct {
    VEC(Leg) legs;
    double start_m, end_m; /* On the first and last leg, in the direction of travel. */
    double length_m;
} Itinerary;

typedef struct {
    uint64_t cost;
    uint32_t search; /* The rest is from an earlier search unless this is the router's. */
    Row previous;
    Leg leg;
    bool done;
} RouterNode;

typedef struct {
    VEC(RouterNode) nodes;
    Heap open;
    uint32_t search;
} Router;

/* Replaces what the itinerary held; the caller frees its legs. */
bool router_find(Router *router, const World *world, TravelMode mode, RoadSpot from, RoadSpot to,
                 Itinerary *itinerary);
void router_free(Router *router);

/* False if the building has no door. */
bool door_spot(const World *world, Row building, RoadSpot *spot);

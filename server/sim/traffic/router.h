/* server/sim/traffic/router.h
 *
 * Finds a quick way over the network, by the times that drivers have learnt. It is A* over whole
 * milliseconds, guided by the times to a few landmarks and a little greedy: a route takes at
 * most ROUTE_SLACK times as long as the best. Searching only reads the world, so routers may run
 * side by side. A zeroed Router is ready.
 */
#pragma once
#include "base/pool.h"
#include "world/course.h"

#define GREED 5
#define ROUTE_SLACK (1 + 1.0 / GREED)

enum {
    PLACE_SPOTS_MAX = 12
};

/* The spots at any of which a journey may start, or end. */
typedef struct {
    size_t count;
    RoadSpot items[PLACE_SPOTS_MAX];
    uint32_t junction; /* One more than that which the place is in, or 0. */
    uint32_t came_by;  /* The road before a start, for bans; or NO_INDEX. */
} Place;

typedef enum {
    LEAVING,
    ARRIVING,
} PlaceUse;

/* Each is empty if no vehicle can get there. */
Place place_of_link(const World *world, LinkSpot spot, PlaceUse use);
Place place_of_door(const World *world, Row building, PlaceUse use);
Place place_of_stop(const World *world, Row bus_stop, PlaceUse use);
/* Where a shipment is loaded or unloaded. */
Place place_of_load(const World *world, Id shipment, PlaceUse use);
/* The node need not exist. */
Place place_of_node(const World *world, int64_t node_id, PlaceUse use);

typedef struct {
    VEC(Leg) legs;        /* The keys of its roads. */
    float start_m, end_m; /* On the first and the last. */
    uint64_t cost_ms;     /* As it seems to the driver. */
    uint32_t delay_ms;    /* The congestion on it, after the first road. */
} Itinerary;

typedef struct {
    uint64_t cost;   /* For a road, one more than that; and 0 once it has been expanded. */
    uint32_t search; /* The rest is from an earlier search unless this is the router's. */
    uint32_t previous;
} Label;

typedef struct {
    VEC(Label) labels;
    Heap open;
    uint32_t search;
    char padding[64]; /* Each thread has the next in an array. */
} Router;

/* Finds the landmarks, if the roads or their times have changed. Without them a search is slower
 * and may choose otherwise, so call it before any search whose route or time enters the state. The
 * pool may be NULL. */
void router_prepare(World *world, Pool *pool);
/* Replaces what the itinerary held; the caller frees its legs. */
bool router_drive(Router *router, const World *world, VehicleKind kind, const Place *from,
                  const Place *to, Itinerary *way);
/* Likewise, but gives up on any way that seems to take this long. */
bool router_drive_within(Router *router, const World *world, VehicleKind kind, const Place *from,
                         const Place *to, uint64_t limit_ms, Itinerary *way);
/* About the least that a metre as the crow flies can seem to take. */
double router_least_s_per_m(const World *world, VehicleKind kind);
/* How many searches are worth handing to another thread. */
static inline size_t router_batch(const World *world)
{
    return world->network.roads.count > 20000 ? 2 : 16;
}
/* Starts a search over so many labels. */
void router_begin(Router *router, size_t labels);
void router_free(Router *router);

/* server/sim/traffic/router.h
 *
 * Finds the best way for a vehicle between two places, by the times that drivers have learnt and
 * the driver's own likings (world/routing.h). Searching only reads the world, so routers may run
 * side by side.
 */
#pragma once
#include "world/course.h"
#include "world/parking.h"
#include "world/routing.h"

enum {
    PLACE_SPOTS_MAX = 12
};

/* The spots at any of which a journey may start, or end. */
typedef struct {
    size_t count;
    RoadSpot items[PLACE_SPOTS_MAX];
    uint32_t junction; /* One more than that which the place is in, or 0. */
    uint32_t vertex;   /* Of the turn graph, for one spot that a driver has come to; or 0. */
} Place;

typedef enum {
    LEAVING,
    ARRIVING,
} PlaceUse;

/* Each is empty if no vehicle can get there. */
Place place_of_link(const World *world, LinkSpot spot, PlaceUse use);
Place place_of_door(const World *world, Row building, PlaceUse use);
/* Of a car that is parked for someone at a building. */
Place place_of_parking(const World *world, Parking parking, Row building, PlaceUse use);
/* Where a bus or tram halts for a stop: on this link, facing its way, while that is still beside
 * the stop and open to it. Otherwise, or with 0, on the nearest that is. */
Place place_of_halt(const World *world, VehicleKind kind, Point stop, Leg leg, PlaceUse use);
Place place_of_call(const World *world, Row call, PlaceUse use);
/* The nearest link to a stop on which one may halt, or NO_ROW. */
Row halt_link_near(const World *world, VehicleKind kind, Point stop);
/* Where a bicycle is left for a point. */
Place place_of_rack(const World *world, Point at, PlaceUse use);
/* Where a shipment is loaded or unloaded. */
Place place_of_load(const World *world, Id shipment, PlaceUse use);
/* The node need not exist. */
Place place_of_node(const World *world, int64_t node_id, PlaceUse use);

typedef bool RoadTest(const void *context, uint32_t road);

/* The wanted road that is fewest turns on from a place, or back from it; or NO_INDEX. It is for
 * short searches, and looks at no banned run. */
uint32_t place_find_road(const World *world, const Place *place, PlaceUse use, uint8_t user,
                         RoadTest *wanted, const void *context);

typedef struct {
    VEC(Leg) legs;        /* The keys of its roads. */
    float start_m, end_m; /* On the first and the last. */
    uint64_t cost_ms;     /* As it seems to the driver. */
    uint32_t delay_ms;    /* The congestion on it, after the first road. */
} Itinerary;

typedef struct {
    VehicleKind kind;
    uint64_t key;      /* Any number, which decides their likings. */
    uint64_t limit_ms; /* They give up on any way that seems to take this long; 0 for never. */
} Driver;

/* Replaces what the itinerary held; the caller frees its legs. */
bool router_drive_as(Router *router, const World *world, Driver driver, const Place *from,
                     const Place *to, Itinerary *way);

static inline bool router_drive(Router *router, const World *world, VehicleKind kind,
                                const Place *from, const Place *to, Itinerary *way)
{
    return router_drive_as(router, world, (Driver){.kind = kind}, from, to, way);
}

/* Adds the terminals of a search from or to a place, each tagged with its spot. */
void router_terminals(const World *world, const Costs *costs, const Place *place, PlaceUse use,
                      Terminals *terminals);
/* About the least that a metre as the crow flies can seem to take. */
double router_least_s_per_m(const World *world, VehicleKind kind);
/* As pool_run, for a task that makes a search or a few for each item. Between rounds it prepares
 * whatever they prove to need. */
void router_run(World *world, Pool *pool, size_t count, PoolTask *task, void *context);

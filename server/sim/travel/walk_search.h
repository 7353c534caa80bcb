/* server/sim/travel/walk_search.h
 *
 * The quickest way on foot between two spots, on the foot graph of world/routing.h. It only
 * reads the world.
 */
#pragma once
#include "sim/traffic/router.h"

typedef struct {
    VEC(Leg) legs; /* Every link, from that of the first spot to that of the last. */
    uint64_t ms;
} WalkRoute;

/* Replaces what the route held, unless every way takes longer than the limit. */
bool walk_search(Router *router, const World *world, LinkSpot from, LinkSpot to, uint64_t limit_ms,
                 WalkRoute *route);

/* A spot on a link, for those who walk it one way. */
typedef struct {
    Leg leg;
    Row start, end; /* Its nodes. */
    uint32_t cost;  /* Of the whole leg. */
    double share;   /* Of the way along it. */
    bool restricted;
} LegSpot;

/* One for each way in which its link may be walked. */
size_t walk_spots(const World *world, LinkSpot spot, LegSpot spots[2]);
/* Adds the terminals of a search from or to these, each tagged with its spot. */
void walk_terminals(const World *world, const LegSpot *spots, size_t count, PlaceUse use,
                    Terminals *terminals);

/* server/sim/travel/walk_search.h
 *
 * The quickest way on foot between two spots, by walk_costs.h. It passes through links that are
 * only for reaching an address where there is no other way. It only reads the world.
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

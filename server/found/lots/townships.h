/* server/found/lots/townships.h
 *
 * A city is several towns that have grown together. Each has its own centre and its share of every
 * kind of building, so that most people can learn, shop and work near home.
 */
#pragma once
#include "found/lots/zoning.h"

typedef struct {
    Point centre;
    bool *links;                  /* By row: whether it is this one's. */
    double share[BUILDING_KINDS]; /* Of all that is to be built of each kind. */
} Township;

typedef VEC(Township) Townships;

/* Empty for a mere town. The new buildings are to hold `places`, by kind, and fill `street_m`. */
Townships townships_divide(const World *world, uint32_t population, const int64_t *places,
                           double street_m);
void townships_free(Townships *townships);

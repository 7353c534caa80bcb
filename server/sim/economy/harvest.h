/* server/sim/economy/harvest.h
 *
 * What the land gives just now.
 */
#pragma once
#include "world/society.h"

typedef struct {
    double yield; /* As a multiple of the usual. */
    Cause cause;  /* Why, if it is far below that. */
} Harvest;

Harvest harvest_of(const World *world, Row company);

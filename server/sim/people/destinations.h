/* server/sim/people/destinations.h
 *
 * Destination choice by a gravity model: a place's chance is its draw, lessened by the time to
 * reach it. A choice descends a k-d tree, so it costs the logarithm of the number of places. Offer
 * them all, then choose. A zeroed Destinations has none.
 */
#pragma once
#include "world/society.h"

typedef struct {
    Row building;
    uint32_t beyond_m; /* How much further it is, if the building is a gateway. */
    Row row;           /* The caller's own, of any table. */
    double draw;
} Destination;

typedef struct {
    Destination place;
    Point at;
    Box box;      /* Of the branch that it is the root of, as are the next two. */
    Point centre; /* Weighted by draw. */
    double draw;
} DestinationNode;

typedef struct {
    VEC(DestinationNode) within, beyond;
    bool arranged;
} Destinations;

void destinations_offer(Destinations *destinations, const World *world, Destination place);
/* For someone at a building, to whom a place `reach_min` away on the town's clock is about a third
 * as tempting as one next door. NULL if they find none on their own piece of road. */
const Destination *destinations_choose(Destinations *destinations, const World *world, Row from,
                                       double reach_min, Luck *luck);
void destinations_free(Destinations *destinations);

/* How long people expect to take, on the town's clock, over a straight distance in town and a
 * further one beyond it. */
double expected_minutes(const World *world, double straight_m, double beyond_m);
/* What is left of a place's draw at that time. */
double draw_left(double minutes, double reach_min);

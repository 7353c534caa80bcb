/* server/sim/life/plans/leisure.h
 *
 * Going out with nothing to buy: to parks, to sport, and to see kin and friends.
 */
#pragma once
#include "sim/life/plans/day.h"
#include "sim/people/destinations.h"
#include "world/beyond.h"

typedef struct {
    Destinations parks, halls;
    PlacesBeyond beyond;
} Leisure;

Leisure leisure_open(const World *world);
void leisure_close(Leisure *leisure);
/* Adds what one member feels like doing today, as far as they have the time. */
void leisure_plan(Leisure *leisure, Days *days, Day *day);

/* A park on a map has no door, so people go to that of the home or shed nearest to its middle. */
bool building_stands_for_park(const World *world, Row building);

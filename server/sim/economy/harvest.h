/* server/sim/economy/harvest.h
 *
 * What the land gives just now. All fields share a year's weather.
 */
#pragma once
#include "world/society.h"

typedef struct {
    double yield; /* As a multiple of the usual. */
    Cause cause;  /* Why, if it is far below that. */
} Harvest;

Harvest harvest_of(const World *world, Row company);
/* The multiple that it plans tomorrow's work by. Nobody knows next year's weather. */
double harvest_expected(const World *world, Row company);
bool harvest_is_bad(const World *world);
/* As a day begins. The first of a year settles its weather. */
void harvest_turn_day(World *world);

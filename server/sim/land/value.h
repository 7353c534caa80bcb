/* server/sim/land/value.h
 *
 * What a place is worth, from what lies around it.
 */
#pragma once
#include "world/society.h"

/* Sets every building's land_value, near_park and danger. */
void land_appraise(World *world);
/* The floors of the apartments that land of this value calls for, or 0 if it calls for a house. */
int land_floors_worth(int land_value);

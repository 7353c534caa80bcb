/* server/sim/land/value.h
 *
 * What a place is worth, from what lies around it.
 */
#pragma once
#include "world/society.h"

/* Sets every building's land_value, near_park and danger. */
void land_appraise(World *world);

/* server/sim/land/value.h
 *
 * What a place is worth, from what lies around it.
 */
#pragma once
#include "world/society.h"

/* A junction with this many is known to be dangerous. */
#define DANGEROUS_NEAR_MISSES 25.0

/* Sets every building's land_value, near_park, danger and pollution. */
void land_appraise(World *world);
/* What rents follow, in points of land value: all that makes a place better or worse to be in. */
double land_appeal(const World *world, Row building);
/* The floors of the apartments that land of this value calls for, or 0 if it calls for a house. */
int land_floors_worth(int land_value);
/* Whether a building stands at this point, and has a park within reach. */
bool land_has_park_near(const World *world, Point at);
/* How many of a district's residents have no park within reach, and would with one here. */
uint32_t land_park_would_serve(const World *world, Row district, Point at);

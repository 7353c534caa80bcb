/* server/sim/land/development.h
 *
 * Buildings go up on zoned land where they are wanted, grow with its value, and fall out of use.
 */
#pragma once
#include "world/society.h"

/* Says how many places in homes the town wants. */
void land_want_homes(World *world);
/* At midnight: homes gain floors, and empty buildings are abandoned and in the end cleared. */
void land_age(World *world);

/* Notes a building that has just been added: how it is reached, and what its land is worth. */
void building_register(World *world, Row building);
/* Puts a finished building to its use at once, if it is a school, a park or a port. */
void building_commission(World *world, Row building);
/* Rehouses its residents, which households_can_rehouse must allow, closes its company and removes
 * it. */
void building_demolish(World *world, Row building);

/* server/sim/land/demand.h
 *
 * What the town wants built. enterprise_found says which premises.
 */
#pragma once
#include "world/society.h"

/* Says how many places in homes the town wants. */
void land_want_homes(World *world);
/* Takes a building, or the places that a home has gained, off what is wanted. */
void demand_meet(World *world, Row building, uint32_t places);
/* Notes that a building is destroyed, so that replacing it does not count as growth. */
void demand_lose(World *world, Row building);

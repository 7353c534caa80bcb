/* server/sim/land/premises.h
 *
 * What the rest of the town must know when a building comes or goes.
 */
#pragma once
#include "world/society.h"

/* The nearest within a few streets, apart from any at the very point; or NO_ROW. */
Row building_nearest(const World *world, Point point);
/* Notes a building that has just been added: how it is reached, and what its land is worth. */
void building_register(World *world, Row building_row);
/* Puts a finished building to its use at once, if it is a school, a park or a port. */
void building_commission(World *world, Row building);
/* Rehouses its residents, which households_can_rehouse must allow, and sends everyone in it home.
 */
void building_vacate(World *world, Row building);
/* Closes its company, vacates it and removes it, and likewise its parts. */
void building_demolish(World *world, Row building);
/* Its cars are moved. */
void car_park_demolish(World *world, Row car_park);

/* server/sim/land/development.h
 *
 * Each hour, building starts on zoned land, and the sites that are finished open.
 */
#pragma once
#include "world/world.h"

void land_develop(World *world);
/* Starts work on a building that is not in use. `work` is the share of a new one's materials that
 * it takes. */
void site_begin(World *world, Row building_row, double work);

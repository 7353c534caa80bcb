/* server/sim/land/development.h
 *
 * Each hour, building starts on zoned land, and the sites that are finished open.
 */
#pragma once
#include "world/world.h"

void land_develop(World *world);

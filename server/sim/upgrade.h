/* server/sim/upgrade.h
 *
 * What a town from an older version gets that takes the systems to work out.
 */
#pragma once
#include "world/world.h"

/* The world is open. No cell that the older version wrote is changed. */
void sim_upgrade(World *world);

/* server/sim/traffic/junctions.h
 *
 * What gridlock needs to know of junctions. Private to sim/traffic/.
 */
#pragma once
#include "world/world.h"

/* The lane that a vehicle would take after a turn, or -1 if none has room for it. `then` is its
 * turn after that, or NO_INDEX. */
int junction_exit_lane(const World *world, Row vehicle_row, const Turn *turn, uint32_t then);

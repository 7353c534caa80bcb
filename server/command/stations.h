/* server/command/stations.h
 *
 * Private to command/.
 */
#pragma once
#include "world/world.h"

/* Refuses while a line calls there. */
bool station_can_go(const World *world, Row station, Error *error);

/* server/sim/travel/trips.h
 *
 * Journeys between nodes that no resident makes, as a study or a benchmark gives them.
 */
#pragma once
#include "sim/travel/journey.h"

#define TRIP_WAIT_MAX_TICKS 2000000000

/* It starts on the tick after this many have passed. */
void trips_add(World *world, int64_t after_ticks, VehicleKind kind, Id from_node, Id to_node);
/* Adds the journeys of those that are due. */
void trips_release(World *world, Journeys *journeys);

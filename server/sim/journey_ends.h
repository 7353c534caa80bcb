/* server/sim/journey_ends.h
 *
 * What becomes of a driver, a load or a bus whose journey is over. Traffic and travel only list
 * those journeys.
 */
#pragma once
#include "sim/travel/journey.h"

/* For those that journeys_begin found no way for. Empties the list. */
void journeys_give_up(World *world, Journeys *failed);
/* For the vehicles that crossing_finish found to have arrived. */
void journeys_finish(Traffic *traffic, World *world, Tally *tally);

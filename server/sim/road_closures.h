/* server/sim/road_closures.h
 *
 * Closes and opens roads at their times, as road works, so that whoever is on or bound for one
 * copes as with any edit.
 */
#pragma once
#include "world/world.h"

/* The first system of a tick, as it needs a settled world. */
void road_closures_advance(World *world);

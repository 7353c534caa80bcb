/* server/sim/outside/outsiders.h
 *
 * Drivers from beyond the map: vehicles with no person. Each comes in by a gateway, and either
 * leaves by another, or parks, works or buys, and goes back. Visitors and through traffic turn away
 * from a long queue, and anyone from a place that they cannot reach.
 */
#pragma once
#include "sim/traffic/traffic.h"

/* Adds one who comes by a gateway to a building, no sooner than the next tick. */
Row outsider_add(World *world, Purpose purpose, Row gateway, Row place, int64_t tick);
/* Those whose time has come drive in, or back. */
void outsiders_set_out(Traffic *traffic, World *world, Tally *tally);
/* Takes a vehicle that has reached its destination off the road. */
void outsider_arrive(World *world, Row vehicle);
/* Likewise one that never will. */
void outsider_give_up(World *world, Row vehicle);

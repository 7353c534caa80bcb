/* server/sim/air/air.h
 *
 * A tick of the air: drones fly, and encounters are foreseen and announced.
 */
#pragma once
#include "base/pool.h"
#include "world/world.h"

/* The pool may be NULL. */
void air_advance(World *world, Pool *pool);

/* server/found/plan/plan.h
 *
 * A generated street plan and its scenery, from the world's seed. The roads are two-way and all
 * of one piece, meet only at nodes, and have their bounding box centred on the origin.
 */
#pragma once
#include "world/world.h"

/* Draws about this length of street on an empty world, with lanes for the population. */
void plan_generate(World *world, double street_m, uint32_t population);

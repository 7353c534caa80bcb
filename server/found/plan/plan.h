/* server/found/plan/plan.h
 *
 * A generated coast and the plan of a town on it, from the world's seed. The roads are two-way and
 * all of one piece, meet only at nodes, and have their bounding box centred on the origin.
 */
#pragma once
#include "world/world.h"

/* Draws the land, a port and about this length of street on an empty world, with lanes for the
 * population. Roads out into the country come on top of that length. */
void plan_generate(World *world, double street_m, uint32_t population);

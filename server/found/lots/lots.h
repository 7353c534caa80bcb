/* server/found/lots/lots.h
 *
 * Adds the buildings that a population lacks, along the main piece of road. Where the roadsides
 * run out it builds taller, then in rows behind, then beside any road at all.
 */
#pragma once
#include "base/progress.h"
#include "world/world.h"

/* The length of empty street on which this many people would live and work in comfort. */
double lots_street_m(const World *world, uint32_t population);
/* Makes a settled world meet needs_of, or fails and adds nothing. */
bool lots_provide(World *world, uint32_t population, Progress *progress, Error *error);

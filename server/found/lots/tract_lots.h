/* server/found/lots/tract_lots.h
 *
 * Adds the buildings that each tract of a census lacks, along its own roads: as many as there is
 * room for, and as tall as they must then be.
 */
#pragma once
#include "found/tracts.h"

/* Takes a settled world. A tract with no road builds in the nearest that has one. The town may
 * still lack a little afterwards. */
void tract_lots_provide(World *world, Tracts *tracts, uint32_t population, Progress *progress);

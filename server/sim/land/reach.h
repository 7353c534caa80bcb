/* server/sim/land/reach.h
 *
 * Which buildings the roads join to which, as building.region and building.stranded.
 */
#pragma once
#include "world/society.h"

/* Takes a settled world whose roads or buildings have changed. A building that is newly cut off
 * remembers the deed, which may be 0. */
void reach_update(World *world, Id deed);

/* server/found/plan/scenery.h
 *
 * A layout's river, ponds, parks, fields and woods, as areas. Only bridges cross the water.
 */
#pragma once
#include "found/plan/warp.h"
#include "world/world.h"

void scenery_add(World *world, const Layout *layout, const Warp *warp);

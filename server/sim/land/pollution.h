/* server/sim/land/pollution.h
 *
 * The dirt of industry and the noise of traffic at each building. Together they make its residents
 * less happy and less healthy, and lower its rent. A park next door keeps some off.
 */
#pragma once
#include "base/point_tree.h"
#include "world/society.h"

/* A few times a day, notes the traffic at each door. */
void pollution_listen(World *world);
/* Sets each building's dirt, polluter and pollution. */
void pollution_survey(World *world, PointTree *parks);

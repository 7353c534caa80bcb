/* server/sim/travel/riding/planner.h
 *
 * Makes what riders plan on (world/planner.h) from the tables.
 */
#pragma once
#include "sim/travel/riding/stop_walks.h"

/* Brings the world's own planner up to date. It is for the simulation's thread, before any plan. */
const RidePlanner *planner_refresh(const World *world);
/* Replaces what it held with the runs around a day, which may be tomorrow. */
void planner_build(RidePlanner *planner, const World *world, int64_t day);

/* The planned stop for a line's riders at a stop, or NO_INDEX if nothing calls there. */
uint32_t planner_stop(const RidePlanner *planner, Id stop, Id line);
/* False only if no run calls within reach of a point between two times, or within the longest walk
 * and wait after them. */
bool planner_serves(const RidePlanner *planner, Point at, int32_t time, int32_t latest);

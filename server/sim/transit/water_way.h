/* server/sim/transit/water_way.h
 *
 * Ways for ferries over the map's water.
 */
#pragma once
#include "world/world.h"

/* A pier is no further than this from water. */
#define PIER_REACH_M 60.0

bool water_is_near(const World *world, Point pier);
/* From one pier to another, ends included; empty if none is found. The caller frees it. */
PointList water_way(const World *world, Point from, Point to);

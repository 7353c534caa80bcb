/* server/sim/travel/isochrone.h
 *
 * How far one gets from a point, leaving now, by the times of a matrix. It only reads the world.
 */
#pragma once
#include "world/world.h"

/* By link row: the seconds to its middle, or NaN if that is past the limit. The caller frees it. */
double *isochrone(const World *world, Mode mode, Point from, double limit_s);

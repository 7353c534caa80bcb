/* server/sim/travel/isochrone.h
 *
 * How far one gets from a point, leaving now, by the times of a matrix. Transit includes
 * walking all the way. It changes nothing but the planner, so it is for the simulation's thread.
 */
#pragma once
#include "world/world.h"

/* By link row: the seconds to its middle, or NaN if that is past the limit. The caller frees it. */
double *isochrone(const World *world, Mode mode, Point from, double limit_s);
/* Of the buildings whose doors are on the links that it reaches. */
uint32_t residents_within(const World *world, const double *link_s);
uint32_t jobs_within(const World *world, const double *link_s);

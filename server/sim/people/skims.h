/* server/sim/people/skims.h
 *
 * What people know of the time to reach a place. Finding a route to each place that they might
 * choose would cost too much, so each night one is found between each two parts of the town. A
 * river with no bridge then makes the far bank seem further, and a fast road brings it nearer.
 */
#pragma once
#include "world/society.h"

void skims_survey(World *world);
/* The straight distance that would take as long as the way between two points. */
double skim_distance_m(const World *world, Point from, Point to);

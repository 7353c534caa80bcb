/* server/sim/transit/course_line.h
 *
 * Where a course runs, as a line on the ground.
 */
#pragma once
#include "world/transit.h"

/* Appends its points, from the first halt to the last. Returns false, having appended only some, if
 * its streets or tracks no longer join up. It reads a settled world. */
bool course_trace(const World *world, Row course, PointList *line);

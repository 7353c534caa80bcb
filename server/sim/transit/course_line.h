/* server/sim/transit/course_line.h
 *
 * Where a course runs, as a line on the ground.
 */
#pragma once
#include "sim/transit/ways.h"

/* Appends its points, from the first halt to the last. Returns false, having appended only some, if
 * its streets or tracks no longer join up. It reads a settled world. */
bool course_trace(const World *world, Row course, PointList *line);
/* Likewise, from a call to the next. */
bool call_trace(const World *world, Row call, PointList *line);
/* Likewise, for what course_draft has just accepted. */
void draft_trace(const World *world, TransitMode mode, Guideway guideway, Points stops,
                 const CourseDraft *draft, PointList *line);

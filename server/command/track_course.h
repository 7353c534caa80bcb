/* server/command/track_course.h
 *
 * Where new track would run once it has snapped to the tracks that are there, and whether it can.
 * Private to command/.
 */
#pragma once
#include "world/tracks.h"

typedef struct {
    Point at;
    Id node;     /* A node that is already there, */
    bool splits; /* or whether it lies on a track. */
} TrackPoint;

typedef struct {
    VEC(TrackPoint) points;
    double length_m;
    int joins, level_crossings;
} TrackCourse;

/* Changes nothing in the world. The caller frees the points, even after a refusal. */
bool track_course_plan(const World *world, Points drawn, const TrackPlan *plan, TrackCourse *course,
                       Error *error);
/* Builds a course that was planned on this same state, within track works. */
void track_course_build(World *world, const TrackCourse *course, const TrackPlan *plan);

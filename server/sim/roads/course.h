/* server/sim/roads/course.h
 *
 * Where a new road would run once it has snapped to the roads that are there, and whether it can.
 */
#pragma once
#include "world/roads.h"

typedef struct {
    Points drawn;
    bool bridge, tunnel;
    bool for_motors;           /* It would rather join a road than the path beside it. */
    double needed_m, wanted_m; /* Its right of way is at least one, and the other if that fits. */
} Sketch;

typedef struct {
    Point at;
    Id node; /* A node that is already there, */
    Id link; /* or a link to split, or neither. */
} Waypoint;

typedef struct {
    VEC(Waypoint) waypoints;
    double length_m, right_of_way_m;
    int layer;      /* Clear of all that it passes over or under, */
    int passed;     /* and how often it does. */
    double width_m; /* Of the road itself; for the caller to fill in. */
} Course;

/* Changes nothing in the world. The caller frees the waypoints, even after a refusal. */
bool course_plan(const World *world, const Sketch *sketch, Course *course, Error *error);
/* How many of its waypoints are on roads that are there. */
int course_junctions(const Course *course);
/* Builds a course that was planned on this same state, within road works. */
void course_build(World *world, Course *course, const LinkPlan *plan);

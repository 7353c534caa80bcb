/* server/sim/travel/walk_course.h
 *
 * Lays a walk's links out on the ground and in time. A walker keeps to the side of the road that
 * they join it on, crosses the side roads there, and changes sides at the first zebra or signals
 * if they are to leave by the other. It only reads the world.
 */
#pragma once
#include "sim/travel/walk_search.h"

/* A point, and where a walk from it joins a link. That is NO_ROW if none is near. */
typedef struct {
    Point at;
    LinkSpot spot;
} Foothold;

typedef struct {
    Foothold from, to;
    WalkRoute route; /* With no legs, it goes straight. */
    double seconds;  /* With the usual waits. */
} WalkPlan;

/* As in the walk_halt table. */
typedef struct {
    double along_m;
    int64_t reach_tick, leave_tick, clear_tick;
    Id node, link, level_crossing;
} Halt;

typedef struct {
    PointList path;
    VEC(Halt) halts;
    int64_t end_tick;
} WalkCourse;

/* For a walk that begins now. The caller frees its path and its halts. */
WalkCourse walk_course(const World *world, const WalkPlan *plan);

/* server/sim/travel/walking.h
 *
 * Pedestrians. A walk is a path and two times, so it costs nothing while it lasts, and no edit to
 * the roads can strand it.
 */
#pragma once
#include "sim/traffic/router.h"

/* A point, and where a walk from it joins a link. That is NO_ROW if none is near. */
typedef struct {
    Point at;
    LinkSpot spot;
} Foothold;

Foothold foothold_at(const World *world, Point point);
Foothold foothold_of(const World *world, Row building);

/* The shortest way between two points along sidewalks and footpaths, if it is within `reach_m`.
 * It only reads the world, and replaces what `path` held. */
bool walking_find(Router *router, const World *world, Foothold from, Foothold to, double reach_m,
                  PointList *path);

/* Sets a person walking a path of two points or more, with `place` as their destination. */
void walking_begin(World *world, Row person, Id place, Points path);
/* Across country: for the last few metres, or where there is no other way. */
void walking_go_straight(World *world, Row person, Point from, Id building);

/* How far along their path a walker is. */
double walk_progress_m(const World *world, Row walk);
Point path_point(Points path, double along_m);
/* Where a person is, whatever they are doing. */
Point person_point(const World *world, Row person);
/* The vehicle that they are driving or riding in, or NO_ROW. */
Row person_vehicle(const World *world, Row person);

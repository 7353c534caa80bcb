/* server/sim/travel/walking.h
 *
 * Pedestrians. A walk is its links, the line that they make on the ground, and the times of its
 * halts. All are settled when it begins, so it costs nothing while it lasts.
 */
#pragma once
#include "sim/travel/walk_course.h"
#include "world/walks.h"

/* On the nearest way that is open to walkers and part of their main network. */
Foothold foothold_at(const World *world, Point point);
Foothold foothold_of(const World *world, Row building);

/* The quickest way between two points, if it takes no longer than `reach_m` on the level. These
 * only read the world, and replace what the plan held; the caller frees its legs. */
bool walking_find(Router *router, const World *world, Foothold from, Foothold to, double reach_m,
                  WalkPlan *plan);
/* For someone who is out already, and will put up with a detour. */
bool walking_find_onward(Router *router, const World *world, Point from, Point to, WalkPlan *plan);
void walking_plan_straight(WalkPlan *plan, Point from, Point to);

/* Sets a person walking, with `place` as their destination. */
void walking_begin(World *world, Row person, Id place, const WalkPlan *plan);
/* Across country: for the last few metres, or where there is no other way. */
void walking_go_straight(World *world, Row person, Point from, Id building);
/* After an edit, whoever's links no longer make a way goes on by another from where they are. With
 * none, they finish on the ground that they were to cover. */
void walks_mend(Router *router, World *world);

/* How far along their path a walker is. */
double walk_progress_m(const World *world, Row walk);
Point path_point(Points path, double along_m);
/* Where a person is, whatever they are doing. */
Point person_point(const World *world, Row person);
/* The vehicle that they are driving or riding in, or NO_ROW. */
Row person_vehicle(const World *world, Row person);

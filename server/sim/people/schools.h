/* server/sim/people/schools.h
 *
 * Every school building on the town's roads holds a school, and children attend the nearest one
 * that has a place.
 */
#pragma once
#include "world/world.h"

/* Opens schools in new buildings, lets leavers go and places the children who need it. */
void schools_enrol(World *world);
/* Closes the school in this building, if there is one. */
void schools_close(World *world, Id building);
/* A pupil's gain from this share of a school day. */
void schools_teach(World *world, Row pupil, double share);

/* server/sim/life/admissions.h
 *
 * Each school takes on as many teachers as its applicants need, and the nearest applicants that
 * they can teach.
 */
#pragma once
#include "sim/slice.h"

/* The stages of filling the schools, in order. Leavers go, students are chosen and the rest
 * apply; */
void schools_take_applications(World *world, Slice slice);
/* each school decides how many teachers it wants, and hiring comes next; */
void schools_plan(World *world);
/* places are given, and each child who is left out is told why; */
void schools_enrol(World *world, Slice slice);
/* and the teaching is rated, and the households that must mind a child are marked. */
void schools_begin_term(World *world);

/* server/sim/people/schools.h
 *
 * A school is a company that makes nothing, whose district pays its teachers. It takes on as many
 * as its applicants need, and the nearest applicants that they can teach.
 */
#pragma once
#include "sim/people/person.h"

/* In an empty school building. It has no teachers and no pupils yet. */
Row school_open(World *world, Row building, SchoolLevel level);
/* Its pupils leave. */
void school_set_level(World *world, Row school, SchoolLevel level);
/* For companies_close. */
void school_remove(World *world, Row school);
/* Ends a person's place, if they have one. */
void school_release(World *world, Row person);

/* The stages of filling the schools, in order. Leavers go and the rest apply; */
void schools_take_applications(World *world, Slice slice);
/* each school decides how many teachers it wants, and hiring comes next; */
void schools_plan(World *world);
/* places are given, and each child who is left out is told why; */
void schools_enrol(World *world, Slice slice);
/* and the teaching is rated, and the households that must mind a child are marked. */
void schools_begin_term(World *world);

/* A pupil's gain from this share of a school day. */
void school_teach(World *world, Row pupil, double share);

/* The level at which they want a place this year, or SCHOOL_LEVELS. */
SchoolLevel school_level_sought(const World *world, Row person);
/* By level: how many more want a place than the schools' buildings hold. */
void schools_count_lacking(const World *world, int64_t lacking[SCHOOL_LEVELS]);
/* Children come first. */
SchoolLevel schools_level_needed(const World *world);

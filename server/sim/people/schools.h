/* server/sim/people/schools.h
 *
 * A school is a company that makes nothing, whose district pays its teachers.
 */
#pragma once
#include "sim/people/person.h"
#include "world/land.h"

/* Its pupils leave. */
void school_set_level(World *world, Row school, SchoolLevel level);
/* For companies_close. */
void school_remove(World *world, Row school);
/* Ends a person's place, if they have one. */
void school_release(World *world, Row person);

static inline Row school_building(const World *world, Row school)
{
    return row_of(world, building, world->school.building[school]);
}

/* How many pupils its building holds. */
static inline uint32_t school_rooms(const World *world, Row school)
{
    return building_places(world, school_building(world, school));
}

/* A pupil's gain from this share of a school day. */
void school_teach(World *world, Row pupil, double share);

/* The level at which they want a place this year, or SCHOOL_LEVELS. */
SchoolLevel school_level_sought(const World *world, Row person);
/* By level: how many more want a place than the schools' buildings hold. */
void schools_count_lacking(const World *world, int64_t lacking[SCHOOL_LEVELS]);
/* Children come first. */
SchoolLevel schools_level_needed(const World *world);

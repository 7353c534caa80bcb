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

/* Whether its pupils each train for one process. */
static inline bool level_is_vocational(SchoolLevel level)
{
    return level > LEVEL_SECONDARY;
}

/* A day school for young adults. */
static inline bool level_is_higher(SchoolLevel level)
{
    return level == LEVEL_TRADE || level == LEVEL_UNIVERSITY;
}

/* What finishing a school of this level makes of one's education. */
Education level_education(SchoolLevel level);

/* A pupil's gain from this share of a school day. */
void school_teach(World *world, Row pupil, double share);
/* Closes a share of the gap to the target in each skill of their vocation. */
void person_train(World *world, Row person, const uint8_t targets[SKILLS], double share,
                  Luck *luck);
/* Likewise in their subjects among these, while every skill keeps up with their attainment. */
void child_learn_subjects(World *world, Row child, SchoolLevel level, uint16_t subjects,
                          const uint8_t targets[SKILLS], double share, Luck *luck);

/* The level at which they want a place this year, or SCHOOL_LEVELS. It is a higher one only for
 * those who are there already: life/study.h has the choice to go. */
SchoolLevel school_level_sought(const World *world, Row person);

/* server/sim/people/person.h
 *
 * Making a person, and what follows from their genome and skills.
 */
#pragma once
#include "base/luck.h"
#include "world/world.h"

/* Today's luck for one of this person's decisions. */
static inline Luck person_luck(const World *world, Row person, const char *purpose)
{
    return luck_for(world_seed(world), purpose, (uint64_t)world->person.luck[person],
                    world_day(world));
}

/* Someone with no parents in town, at home, aged 0. `arrival` numbers such people. With no
 * surname, they get one of their own. */
Row person_add_stranger(World *world, uint64_t arrival, Sex sex, const char *surname, Id home);
/* A newborn in the mother's home. Each bit of its genome is from one parent or the other. */
Row person_add_child(World *world, Row mother, Row father);
/* Points into the person table's heap. */
const char *person_surname(const World *world, Row person);

/* How fast they learn a skill: from 0.5 to 1.5, and 1 on average. */
double person_talent(const World *world, Row person, int skill);
/* Closes a share of the gap to the target, times their talent. */
void person_learn(World *world, Row person, int skill, int target, double share, Luck *luck);
/* The mean of the levels that a process uses. */
double person_level(const World *world, Row person, const ProcessRules *process);
/* The share of a process's full output that they make. */
double person_efficiency(const World *world, Row person, const ProcessRules *process);

static inline bool is_of_working_age(const World *world, Row person)
{
    return world->person.age[person] >= world->rules->work.from_years &&
           world->person.age[person] < world->rules->work.until_years;
}

static inline bool is_of_school_age(const World *world, Row person)
{
    return world->person.age[person] >= world->rules->school.from_years &&
           world->person.age[person] < world->rules->work.from_years;
}

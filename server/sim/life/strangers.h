/* server/sim/life/strangers.h
 *
 * Families with no past in the town: its founders, and those who move to it.
 */
#pragma once
#include "sim/people/person.h"

enum {
    CHILDREN_MAX = 6,
    ADULT_FROM_YEARS = 20,
};

typedef struct {
    Luck luck;
    int age; /* Of the first adult, */
    Sex sex; /* as is this. */
    bool couple;
    int children, child_ages[CHILDREN_MAX];
    double learned; /* The schools that it grew up with: from 0 in a hamlet to 1 in a city. */
} Family;

/* The luck of the next to come, from which the caller may draw an age. */
Luck family_luck(const World *world);
/* One of at most `room` persons. */
Family family_draw(const World *world, Luck luck, int age, uint32_t room);
/* Moves it in, with the schooling and the practice of its years. Returns its household, whose
 * members are the last rows of the person table. */
Row family_settle(World *world, Family *family, Row home);

static inline uint32_t family_size(const Family *family)
{
    return 1u + family->couple + (uint32_t)family->children;
}

/* What they would have learnt of a skill by working at it since they were grown. */
void stranger_practise(World *world, Row person, int skill);
/* Gives them the attainment and the education of a childhood at the usual schools. */
void stranger_attain(World *world, Row person);
/* What so many years of their course have taught one who grew up with such schools. */
void stranger_train(World *world, Row person, SchoolLevel level, double years, double learned);

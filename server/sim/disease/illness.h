/* server/sim/disease/illness.h
 *
 * One person's disease, from catching it to recovery or death. It moves on by chance, a step at a
 * time, so a change of the rules acts at once on those who are already ill.
 */
#pragma once
#include "base/luck.h"
#include "world/disease.h"

/* With less health than this, a person is likelier to die. */
#define FRAIL_BELOW 128.0

/* This tick's luck for something that a disease does to a person. */
static inline Luck illness_luck(const World *world, Row person, const char *purpose)
{
    return luck_for(world_seed(world), purpose, (uint64_t)world->person.luck[person],
                    (uint64_t)world_tick(world));
}

/* For someone who has none. `source` is an illness, or NO_ROW for a first case, who is ill at once.
 */
void illness_begin(World *world, Row person, Id strain, Row source, Venue venue);
/* Lets so many days pass, a small part of one. It may end. */
void illness_progress(World *world, Row row, double days);
/* Takes a day of an infectious disease off their health. It makes nobody frail, as a disease has a
 * fatality of its own. */
void illness_harm(World *world, Row person);
/* Leaves no immunity. */
void illness_end(World *world, Row illness);
/* For a person who is about to be removed. */
void illness_forget_person(World *world, Row person);
/* The row of their district's toll, which is added if need be. */
Row toll_for(World *world, Row person);

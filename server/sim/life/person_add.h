/* server/sim/life/person_add.h
 *
 * Making a person: their name, their genome and what it shows.
 */
#pragma once
#include "sim/people/person.h"

/* Someone with no parents in town, at home, aged 0. With no surname, they get one of their own. */
Row person_add_stranger(World *world, Luck *luck, Sex sex, const char *surname, Row household);
/* A newborn in the mother's household. Each bit of its genome is from one parent or the other.
 * `elder` has at least the living children of both, whose names it does not take. */
Row person_add_child(World *world, Row mother, Row father, Members elder);

/* server/sim/people/practice.h
 *
 * What work and home teach, and what is forgotten. Work takes a person only as far as their
 * schooling allows, and a master a part of the way from there to their own level. So a level that
 * no school teaches falls back within a generation or two.
 */
#pragma once
#include "sim/people/person.h"

/* The level that they have in any skill from their general learning alone. */
double person_general_level(const World *world, Row person);
/* The level in a skill to which work alone can bring them. */
double person_practice_limit(const World *world, Row person, int skill);
/* Whether they are, or would be, still learning this company's work from a master there. */
bool is_apprentice(const World *world, Row person, Row company);
/* For this share of a day at their company. */
void person_practise(World *world, Row worker, Row company, double share);
/* What so many years with their parents teach a child. */
void child_learn_at_home(World *world, Row child, double years);
/* On each person's birthday, children learn at home and the skills that adults do not use fade. */
void skills_pass_year(World *world, Slice slice);

/* server/sim/life/life.h
 *
 * Birth, health, age and death, each called once at midnight.
 */
#pragma once
#include "sim/people/person.h"

/* Hunger and illness cost health, and good days restore it. Then some die, and the rest age. */
void life_age_and_die(World *world, Slice slice);
void life_give_birth(World *world, Slice slice);

/* Removes a person, and records them among the departed. Call life_clear_vehicles afterwards. */
void life_end(World *world, Row person_row, Fate fate);
/* Removes the vehicles whose drivers are gone. */
void life_clear_vehicles(World *world);

/* For someone in good health. */
double life_death_chance_per_year(const LifeRules *rules, Sex sex, int age);

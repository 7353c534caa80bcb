/* server/sim/life/life.h
 *
 * Birth, age and death, each called once at midnight.
 */
#pragma once
#include "sim/people/person.h"

/* After the day's effects on health, some die, and the rest age. */
void life_age_and_die(World *world, Slice slice);
void life_give_birth(World *world, Slice slice);

/* Removes a person, and records them among the departed. Call life_clear_vehicles afterwards. */
void life_end(World *world, Row person_row, Fate fate);
/* Removes the vehicles whose drivers are gone. */
void life_clear_vehicles(World *world);

/* For someone in good health, without medicine. */
double life_death_chance_per_year(const LifeRules *rules, Sex sex, int age);
/* The share of that chance which medicine and the hospital leave to someone. */
double life_risk_left(const World *world, Row person_row, bool medicated);
/* The share of those born who reach an age, at those chances. */
double life_survival(const LifeRules *rules, Sex sex, int age);

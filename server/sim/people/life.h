/* server/sim/people/life.h
 *
 * What a day does to people, each called once at midnight.
 */
#pragma once
#include "sim/people/person.h"

/* `fed` is the share of the town that there was food for. */
void life_eat(World *world, double fed);
/* Returns how many died. */
uint32_t life_age_and_die(World *world);
/* Single adults of a like age pair up, and move in together. */
void life_pair(World *world);
/* Returns how many were born. */
uint32_t life_give_birth(World *world);

/* For someone in perfect health. */
double life_death_chance_per_year(const LifeRules *rules, int age);

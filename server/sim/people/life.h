/* server/sim/people/life.h
 *
 * Birth, health, age and death, each called once at midnight.
 */
#pragma once
#include "sim/people/person.h"

/* Hunger and ailments cost health, and good days restore it. */
void life_keep_health(World *world);
/* Returns how many died, and notes each one's household in `estates`. */
uint32_t life_age_and_die(World *world, Map *estates);
/* `room` runs from 0, when the town's homes are full, to 1. Returns how many were born. */
uint32_t life_give_birth(World *world, double room);

/* Removes a person, and records them among the departed. Call life_clear_vehicles afterwards. */
void life_end(World *world, Row person, Fate fate);
/* Removes the vehicles whose drivers are gone. */
void life_clear_vehicles(World *world);

/* For someone in good health. */
double life_death_chance_per_year(const LifeRules *rules, Sex sex, int age);

static inline bool befalls(const World *world, Row person, const char *purpose, double chance)
{
    Luck luck = person_luck(world, person, purpose);
    return luck_chance(&luck, chance);
}

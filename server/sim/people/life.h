/* server/sim/people/life.h
 *
 * Birth, health, age and death, each called once at midnight.
 */
#pragma once
#include "sim/people/person.h"

/* Hunger and illness cost health, and good days restore it. Then some die, and the rest age. */
void life_age_and_die(World *world, Slice slice);
void life_give_birth(World *world, Slice slice);

/* Takes a day of an infectious disease off their health. It makes nobody frail, as a disease has a
 * fatality of its own. */
void life_sicken(World *world, Row person);

/* Removes a person, and records them among the departed. Call life_clear_vehicles afterwards. */
void life_end(World *world, Row person_row, Fate fate);
/* Removes the vehicles whose drivers are gone. */
void life_clear_vehicles(World *world);

/* For someone in good health. */
double life_death_chance_per_year(const LifeRules *rules, Sex sex, int age);

static inline bool befalls(const World *world, Row person, const char *purpose, double chance)
{
    Luck luck = person_luck(world, person, purpose);
    return luck_chance(&luck, chance);
}

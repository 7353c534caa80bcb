/* server/sim/economy/wants.h
 *
 * What a household wants beside food. Each good falls due at its own interval, and is then bought
 * for all the days until the next time, so that the fewer the visits, the more each buys.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/slice.h"

/* Whether residents buy it for their comfort. */
static inline bool good_is_comfort(const World *world, Row good)
{
    const GoodRules *rules = &world->rules->good.items[good];
    return rules->wanted_per_day > 0 && !rules->food;
}

/* One resident's wants for a day, at world prices, as far as they are to be had. */
double usual_wants_cents(const World *world);
/* The part of a household's budget that goes on a good, given that sum. */
double want_cents_per_day(const World *world, Row household, Row good, double usual_cents);
/* What it spends on the good each time. */
double want_cents(const World *world, Row household, Row good, double usual_cents);

/* The days from one purchase to the next. */
double want_interval_days(const World *world, Row household, Row good);
/* The days until a good next falls due; less than 1 if that is today. */
double want_due_in_days(const World *world, Row household, Row good);
/* Whether it has fallen due, and has been neither bought nor given up since. */
bool household_wants(const World *world, Row household, Row good);
void household_set_want(World *world, Row household, Row good, bool wanted);

/* Adds what it has bought to its comfort, which fades each night. */
void household_enjoy(World *world, Row household, Row good, double amount, double quality);
void comforts_fade(World *world, Slice slice);

bool household_lacks_food(const World *world, Row household);
/* It keeps the first lack that it notes, but food comes before the rest. */
void household_lack(World *world, Row household, Row good, Cause cause);
void household_lack_nothing(World *world, Row household);

/* server/sim/economy/wealth.h
 *
 * What each person earns and is worth.
 */
#pragma once
#include "world/world.h"

/* Takes the day's earnings into each person's and household's income. Where a year has many days,
 * the last year's is a moving mean. */
void incomes_close_day(World *world);
/* Sets person.wealth_cents. */
void wealth_count(World *world);

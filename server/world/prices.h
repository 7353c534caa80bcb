/* server/world/prices.h
 *
 * What things are worth, from the rules alone.
 */
#pragma once
#include "world/world.h"

#define PRICE_MAX_CENTS 1e9

/* Sets the world price of each good from this row on: what its cheapest chain would ask for it. */
void prices_begin(World *world, Row first);
/* What a shift's inputs and aids cost at world prices. */
double prices_of_needs(const World *world, const ProcessRules *process);
/* What its outputs fetch there. */
double prices_of_outputs(const World *world, const ProcessRules *process);

static inline double first_wage_cents(const World *world)
{
    return world->rules->economy.wage * 100;
}

/* That of the lowest process that makes it; 0 for one that none makes. */
int good_tier(const Rules *rules, Row good);

/* The first good that buildings are made of, or that cures; NO_ROW if the rules have none. */
Row material_good(const World *world);
Row care_good(const World *world);

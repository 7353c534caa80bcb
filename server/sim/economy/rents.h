/* server/sim/economy/rents.h
 *
 * What those in a building pay its owners each day, and what its owners pay the bank. A household
 * keeps its food money whatever it owes.
 */
#pragma once
#include "sim/economy/property.h"

/* A day's rent for the floor that it uses; 0 for a school, and without money. */
double premises_rent_cents(const World *world, Row company);
/* A day's rent for one. */
static inline double place_rent_cents(const World *world, Row home)
{
    return world->building.rent_cents[home] / building_places(world, home);
}

/* The share of a building that somebody lives or works in. */
double building_used_share(const World *world, Row building_row);
/* Sets household.owned and rent_cents. */
void rent_assess(World *world, const Tenures *tenures, Row household_row);
/* Whether it is so far behind that it must find a cheaper home. */
bool rent_is_overdue(const World *world, Row household);
/* For a slice of the buildings. It repossesses titles whose mortgages are too far behind. */
void rents_collect(World *world, Slice slice);

static inline Cause home_cause(const World *world, Row household)
{
    return (Cause){world->household.home_reason[household],
                   world->household.home_reason_id[household]};
}

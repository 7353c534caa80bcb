/* server/sim/land/sales.h
 *
 * Tenants buy their homes, and those with savings to spare buy what others want to sell, to let it.
 */
#pragma once
#include "sim/economy/property.h"

/* Whether persons may own it. Schools, clinics and the like stay their district's. */
bool building_is_for_sale(const World *world, Row building);
/* Whether it is so well used that a landlord would buy it. */
bool building_is_worth_letting(const World *world, Row building);
/* The first adult of a household, who deals for it; or NO_ROW. */
Row household_head(const World *world, Members members);
/* Gives a share of their home to a person or, in halves, to a couple, with what is owed on it. */
void home_convey(World *world, Row head, double share, int64_t mortgage_cents);
/* For a slice of the buildings. */
void sales_pass(World *world, Slice slice);

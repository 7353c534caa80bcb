/* server/sim/economy/property.h
 *
 * Who owns buildings. Persons hold titles to shares of them, and the district has the rest, as it
 * pays for whatever is built.
 */
#pragma once
#include "sim/economy/money.h"

/* Its owners lose their shares, and pay off their mortgages as far as their savings go; the bank
 * loses the rest. What is rebuilt is the district's. Returns what the building was worth. */
int64_t property_burn(World *world, Row building);

/* server/sim/life/households.h
 *
 * Who lives with whom, and where. A household that empties stays until households_tidy, which must
 * come before the world is next settled.
 */
#pragma once
#include "sim/people/census.h"
#include "sim/people/vacancies.h"

/* With no members yet. */
Row household_add(World *world, Row home, uint64_t luck);
/* Takes a person out of their household, if they have one, with their share of its purse and
 * pantry. */
void household_join(World *world, Row person, Row household_row);
/* For someone who is about to be removed. The purse stays. */
void household_leave(World *world, Row person);
/* Its old landlord loses its arrears. */
void household_move(World *world, Row household, Members members, Row home);
/* Removes the empty ones, as must be done before the tick ends. */
void households_tidy(World *world);
void households_adopt_orphans(World *world);

/* Whether the other homes have places for everyone who lives in this building. */
bool households_can_rehouse(const World *world, Row building, Error *error);
void households_rehouse(World *world, Row building);

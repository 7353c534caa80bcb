/* server/sim/people/homes.h
 *
 * Moving house.
 */
#pragma once
#include "world/world.h"

void homes_move(World *world, Row person, Id home);
/* Whether the other homes have places for everyone who lives in this building. */
bool homes_can_rehouse(const World *world, Id building, Error *error);
/* Moves them to the nearest such places, keeping partners and children together. */
void homes_rehouse(World *world, Id building);

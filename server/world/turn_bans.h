/* server/world/turn_bans.h
 *
 * Keeps the turn bans right as the links that they name change. Private to world/.
 */
#pragma once
#include "world/world.h"

/* After a link has been cut in two, of which the first has its id. */
void turn_bans_split(World *world, Row first, Row second);
void turn_bans_swap_ends(World *world, Id link);
/* Removes those that name a link. */
void turn_bans_drop(World *world, Id id);

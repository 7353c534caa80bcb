/* server/sim/economy/player_rivals.h
 *
 * How residents' companies answer a player's. A method that a player has bought is on sale to them
 * too, at the same price, and once they have seen it at work they buy it a step at a time.
 */
#pragma once
#include "world/society.h"

void rivals_catch_up(World *world);

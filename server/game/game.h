/* server/game/game.h
 *
 * A whole tick: the systems, and then whatever in the town acts through commands.
 */
#pragma once
#include "sim/sim.h"

/* Takes a settled world and leaves it settled. */
void game_tick(Sim *sim, World *world);

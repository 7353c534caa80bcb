/* server/game/dealing.h
 *
 * Residents and the caretaker answer offers by their own interest: at once if they are asked, and
 * after some hours if an offer is open to anyone, so that players have the first chance.
 */
#pragma once
#include "world/world.h"

/* Each tick, on a settled world. */
void offers_answer(World *world);
/* Once a day. In a town with no steward, it begins the great university when it can pay for it. */
void caretaker_propose_works(World *world);

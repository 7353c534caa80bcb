/* server/sim/disease/mingling.h
 *
 * The rare trait: a sociable strain's carriers go where the healthy are.
 */
#pragma once
#include "world/world.h"

/* Once an hour. Sends out those of them who are at home with nothing else to do. */
void mingling_send_out(World *world);

/* server/game/chronicle/chronicle.h
 *
 * Writes the town's turning points into the chronicle. It reads the tables, history among them, and
 * changes no state. All that it remembers is its own entries.
 */
#pragma once
#include "world/world.h"

/* In the tick in which a day has ended. */
void chronicle_write(World *world);

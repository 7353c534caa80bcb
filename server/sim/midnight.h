/* server/sim/midnight.h
 *
 * The turn of the day.
 */
#pragma once
#include "world/world.h"

/* Does whatever of it falls in this tick. */
void midnight_pass(World *world);
/* Everyone decides on their day, and takes stock of their life. */
void town_begin_first_day(World *world);

/* server/sim/midnight.h
 *
 * The turn of the day, and the parts of it that founding and commands need too.
 */
#pragma once
#include "world/world.h"

/* Does whatever of it falls in this tick. */
void midnight_pass(World *world);
/* Schools and companies take on whom they can. */
void town_staff(World *world);
/* After a change to the schools: the same, and those at home plan their day again. A city, in which
 * that would take seconds, waits for midnight. */
void town_restaff(World *world);
/* Everyone decides on their day, and takes stock of their life. */
void town_begin_first_day(World *world);

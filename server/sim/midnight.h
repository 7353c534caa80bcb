/* server/sim/midnight.h
 *
 * The parts of the turn of the day that founding and commands need too.
 */
#pragma once
#include "world/world.h"

/* Schools and companies take on whom they can. */
void town_staff(World *world);
/* Everyone at home decides on their day, and takes stock of their life. */
void town_begin_day(World *world);

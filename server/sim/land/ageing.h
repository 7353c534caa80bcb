/* server/sim/land/ageing.h
 *
 * Homes gain floors as their land gains value. Empty buildings are abandoned, and in the end
 * cleared.
 */
#pragma once
#include "world/world.h"

/* Once a day. */
void land_age(World *world);

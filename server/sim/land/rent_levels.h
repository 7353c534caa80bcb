/* server/sim/land/rent_levels.h
 *
 * What buildings let and sell for: what residents can pay, more where homes are scarce, and more
 * where the land is worth more.
 */
#pragma once
#include "world/world.h"

/* Sets each building's rent and price, and world.rent_cents: at once, or a day's step towards that.
 */
void rents_set(World *world);
void rents_review(World *world);
/* By building: what a rent cap of this level would take off the market's rent. The caller frees it.
 */
double *rents_over_cap(const World *world, int percent);

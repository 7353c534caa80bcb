/* server/sim/life/migration.h
 *
 * Households come to the town while life is better there, and leave it when it is much worse.
 */
#pragma once
#include "sim/life/households.h"

/* From 0, when the town's homes are full, to 1, when a fifth of their places are free. */
double housing_room(const World *world);
void migration_leave(World *world, Slice slice);
/* This slice's share of the day's migrants. */
void migration_arrive(World *world, Slice slice);

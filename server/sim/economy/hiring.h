/* server/sim/economy/hiring.h
 *
 * Jobs go first to the most skilled, each of whom takes the best by their skill, the pay and the
 * way there.
 */
#pragma once
#include "sim/economy/companies.h"
#include "sim/slice.h"

/* Retires the old, and lays off the least skilled where there are too many. */
void hiring_let_go(World *world, Slice slice);
/* Fills what vacancies it can, and records why each seeker who is left has none. */
void hiring_fill(World *world, Slice slice);

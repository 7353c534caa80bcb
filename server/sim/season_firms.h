/* server/sim/season_firms.h
 *
 * A season's table of entrepreneurs, ranked by the change in their wealth.
 */
#pragma once
#include "sim/economy/entrepreneurs.h"

typedef struct {
    Row entrepreneur;
    Row firm; /* Its head, or NO_ROW. */
    int64_t gain_cents;
} Rank;

typedef VEC(Rank) Ranking;

/* Everyone who has a firm or whose wealth has changed, best first, as of midnight. The caller frees
 * it. */
Ranking entrepreneurs_rank(const World *world);
/* Notes where each starts from. */
void season_firms_start(World *world);
/* Writes the final table, and tells who won. */
void season_firms_finish(World *world, Id season);

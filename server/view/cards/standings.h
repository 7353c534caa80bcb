/* server/view/cards/standings.h
 *
 * A season's table: worked out while the season runs, and read from `standing` once it is over.
 * Private to view/.
 */
#pragma once
#include "view/channel.h"

/* Best first, and empty in a sandbox. It owns its text. */
typedef VEC(StandingRow) Standings;

Standings standings_take(const World *world);
/* A zeroed row if the district has none. */
StandingRow standing_of(const Standings *standings, Row district);
void standings_free(Standings *standings);

/* server/view/away/away.h
 *
 * What needs a player, and what has happened since they left. The first line of the account says
 * since when. Headings follow, each with its entries indented, the weightiest first. An entry ends
 * in the card that it leads to, as " (district 2)".
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

/* A player's row of the absence table, or NO_ROW. */
Row absence_of(const World *world, Id player);
void away_write(const World *world, Row absence, Text *text);

/* client/terminal/ui/remarks.h
 *
 * The lines that lie over the foot of the map: news, chat, help for the command line, the latest
 * outcome, and the preview of the pending order.
 */
#pragma once
#include "client/terminal/ui/game.h"

/* Unless the player is typing, they hide no more of the box than they must. */
void remarks_paint(const Game *game, Box box);

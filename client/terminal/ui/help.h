/* client/terminal/ui/help.h
 *
 * The page behind `?`: the keys, then the map's legend, flowed into as many columns as fit.
 */
#pragma once
#include "client/terminal/ui/game.h"

void help_key(Game *game, Key key);
/* Also brings `help_scroll` within the page's length. */
void help_paint(Game *game, Box box);

/* client/terminal/ui/screen.h
 *
 * Lays out the screen and paints one picture of the game. From the top: the town's bar, the
 * steward's, alerts, the map with any pane beside it, the cursor's bar, and the hints or the
 * prompt. Chat and remarks lie over the foot of the map.
 */
#pragma once
#include "client/terminal/ui/game.h"

/* Also fits the camera to the room that the map has. */
void screen_paint(Game *game);

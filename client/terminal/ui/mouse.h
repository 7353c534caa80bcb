/* client/terminal/ui/mouse.h
 *
 * What the mouse does, by where it is in the last picture. It only reaches what keys also do.
 */
#pragma once
#include "client/terminal/ui/game.h"

/* Returns the key that the event stands for, or INPUT_NONE if it has been dealt with. */
Key mouse_handle(Game *game, Input input);

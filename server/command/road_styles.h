/* server/command/road_styles.h
 *
 * The styles that players define. Private to command/.
 */
#pragma once
#include "world/world.h"

/* The ids, oldest first, of those that no link has and that the rules do not name: this player's
 * or, with NULL, anyone's. The caller frees the list. */
IdList styles_unused(const World *world, const char *player);

/* server/sim/roads/edit.h
 *
 * Changes to links that keep doors and bans right. Make them within road works (reseat.h).
 */
#pragma once
#include "world/world.h"

/* Cuts a link in two at a new node that lies on it. Returns the half that ends at its to_node. */
Id road_split(World *world, Id link, Id node);
/* Removes a link, and any node that it leaves bare. Needs the graph to be up to date. */
void road_demolish(World *world, Id link);

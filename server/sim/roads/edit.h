/* server/sim/roads/edit.h
 *
 * Changes to roads that are in use. Each leaves every door on a link and every traveller on a
 * way that exists.
 */
#pragma once
#include "world/world.h"

/* Cuts a link in two at a new node that lies on it. Returns the half that ends at its to_node. */
Id road_split(World *world, Id link, Id node);
/* Needs a settled world. Drivers on the link, or left with no way, go on by foot. */
void road_demolish(World *world, Id link);
/* Gives a door to each building that had no road near and now has. */
void road_reach_doorless(World *world);

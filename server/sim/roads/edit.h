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
/* Swaps a link's nodes. Its doors and its cross-section stay where they are on the ground, but if
 * it is one-way, its traffic turns round. */
void road_turn_round(World *world, Row link);
/* Takes a node and its links elsewhere. Needs the graph to be up to date. */
void road_move_node(World *world, Row node, Point to);
/* Finds the nearest street again for every door on the links whose ids are in the map. */
void doors_renew(World *world, const Map *links);

/* server/sim/roads/edit.h
 *
 * Changes to links that keep doors and bans right. Make them within road works (road_works.h).
 */
#pragma once
#include "sim/roads/road_works.h"
#include "sim/roads/selection.h"

/* Cuts a link in two at a new node that lies on it. Returns the half that ends at its to_node. */
Id road_split(World *world, Id link, Id node);
/* Likewise, at a node that it adds so far along. */
Row road_cut(World *world, Row link, double along_m);
/* Makes a part a link of its own, if it is not one, and returns that. */
Row road_cut_out(World *world, const Part *part);
/* The ids of the links that end at a node, found without the graph. The caller frees the list. */
IdList node_links(const World *world, Row node);
/* Removes a link, and any node that it leaves bare. */
void road_demolish(World *world, Row link);
/* Swaps a lifted link's nodes. Its cross-section stays where it is on the ground, but if it is
 * one-way, its traffic turns round. */
void link_turn_round(World *world, Row link);
/* Keeps the doors where they were on the links, by id, that have been turned round. */
void doors_turn_round(World *world, const Map *links);
/* Takes a node and its links elsewhere. Needs the graph to be up to date. */
void road_move_node(World *world, Row node, Point to);
/* Finds the nearest street again for every door on the links whose ids are in the map. */
void doors_renew(World *world, const Map *links);
/* Leaves that to the end of the road works, when it is known which ways lead to the town. */
void doors_forget(World *world, const Map *links);
/* The users who were on each link, by id, as the works began. The caller frees the map. */
Map traffic_by_link(const World *world, const RoadWorks *works);

/* server/sim/roads/reshape.h
 *
 * Whether a node may move, or its curve change. A map's roads often brush buildings, water and one
 * another, so only what an edit would make worse stands in its way. Takes a settled world.
 */
#pragma once
#include "world/shapes.h"

bool move_check(const World *world, Row node, Point to, Error *error);
/* Gives the curve that the node would have with this radius, where 0 is the default. */
bool curve_check(const World *world, Row node, double radius_m, Curve *curve, Error *error);

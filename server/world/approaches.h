/* server/world/approaches.h
 *
 * The last metres before a junction, where maps put its signals and signs. All of this needs the
 * graph to be up to date.
 */
#pragma once
#include "world/roads.h"

static inline bool link_is_driven(const World *world, Row link)
{
    return link_style(world, link)->up.count > 0;
}

/* How far before a junction a map may put its signals and signs. */
#define GUARD_REACH_M 35.0

/* How many of a node's links have lanes for vehicles. */
size_t node_driven_arms(const World *world, Row node);
/* The first node where vehicles have a choice, along an arm and within `reach_m`, which is lowered
 * to its distance; or NO_ROW. */
Row junction_ahead(const World *world, const Arm *arm, double *reach_m);
/* The junction that signals at this node would belong to, if the node is on one of its approaches;
 * or NO_ROW. */
Row junction_guarded(const World *world, Row node);

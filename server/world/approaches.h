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

/* A node's links that have lanes for vehicles: how many, and the first two. */
typedef struct {
    size_t count;
    const Arm *first[2];
} DrivenArms;

static inline DrivenArms node_driven_arms(const World *world, Row node)
{
    DrivenArms driven = {0};
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (link_is_driven(world, arm->link) && driven.count++ < 2)
            driven.first[driven.count - 1] = arm;
    }
    return driven;
}

/* The first node where vehicles have a choice, along an arm and within `reach_m`, which is lowered
 * to its distance; or NO_ROW. */
Row junction_ahead(const World *world, const Arm *arm, double *reach_m);
/* The junction that signals at this node would belong to, if the node is on one of its approaches;
 * or NO_ROW. */
Row junction_guarded(const World *world, Row node);

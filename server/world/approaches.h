/* server/world/approaches.h
 *
 * The last metres before a junction, where maps put its signals and signs. All of this needs the
 * graph to be up to date.
 */
#pragma once
#include "world/roads.h"

/* How far before a junction a map may put its signals and signs. */
#define GUARD_REACH_M 35.0

/* Some of a node's links: how many, and the first two. */
typedef struct {
    size_t count;
    const Arm *first[2];
} DrivenArms;

/* Those of this tier or a higher. */
static inline DrivenArms node_tier_arms(const World *world, Row node, Tier tier)
{
    DrivenArms driven = {0};
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (arm->tier >= tier && driven.count++ < 2)
            driven.first[driven.count - 1] = arm;
    }
    return driven;
}

static inline DrivenArms node_driven_arms(const World *world, Row node)
{
    return node_tier_arms(world, node, TIER_MINOR);
}

/* Whether a main road just passes it, whatever minor ways join there. */
static inline bool node_is_passed(const World *world, Row node)
{
    return node_tier_arms(world, node, TIER_MAIN).count == 2;
}

/* The arm by which a road of this tier goes on beyond another's far node; NULL at its end, or where
 * there is a choice. */
const Arm *arm_onward(const World *world, const Arm *arm, Tier tier);
/* The last arm before a choice among ways of this tier or a higher, along an arm and within
 * `reach_m`, which is lowered to its distance; or NULL. */
const Arm *junction_ahead(const World *world, const Arm *arm, Tier tier, double *reach_m);
/* The junction that signals at this node would belong to, if the node is on one of its approaches;
 * or NO_ROW. One of main roads comes before a nearer one with a minor way. */
Row junction_guarded(const World *world, Row node);

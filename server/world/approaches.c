#include "world/approaches.h"

const Arm *arm_onward(const World *world, const Arm *arm, Tier tier)
{
    DrivenArms next = node_tier_arms(world, arm->far_node, tier);
    return next.count == 2 ? next.first[next.first[0]->link == arm->link] : NULL;
}

const Arm *junction_ahead(const World *world, const Arm *arm, Tier tier, double *reach_m)
{
    /* Every link counts for something, so that a loop with no length still ends. */
    for (double gone_m = 0;
         arm && (gone_m += most(world->link.length_m[arm->link], 0.1)) < *reach_m;
         arm = arm_onward(world, arm, tier)) {
        if (node_tier_arms(world, arm->far_node, tier).count > 2) {
            *reach_m = gone_m;
            return arm;
        }
    }
    return NULL;
}

Row junction_guarded(const World *world, Row node)
{
    for (Tier tier = TIER_MAIN; tier >= TIER_MINOR; tier--) {
        DrivenArms driven = node_tier_arms(world, node, tier);
        if (driven.count != 2)
            continue;
        double reach_m = GUARD_REACH_M;
        const Arm *first = junction_ahead(world, driven.first[0], tier, &reach_m);
        const Arm *nearer = junction_ahead(world, driven.first[1], tier, &reach_m);
        if (nearer || first)
            return (nearer ? nearer : first)->far_node;
    }
    return NO_ROW;
}

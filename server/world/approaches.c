#include "world/approaches.h"

Row junction_ahead(const World *world, const Arm *arm, double *reach_m)
{
    /* Every link counts for something, so that a loop with no length still ends. */
    for (double gone_m = 0; (gone_m += most(world->link.length_m[arm->link], 0.1)) < *reach_m;) {
        DrivenArms next = node_driven_arms(world, arm->far_node);
        if (next.count < 2)
            break;
        if (next.count > 2) {
            *reach_m = gone_m;
            return arm->far_node;
        }
        arm = next.first[next.first[0]->link == arm->link];
    }
    return NO_ROW;
}

Row junction_guarded(const World *world, Row node)
{
    DrivenArms driven = node_driven_arms(world, node);
    if (driven.count != 2)
        return NO_ROW;
    double reach_m = GUARD_REACH_M;
    Row first = junction_ahead(world, driven.first[0], &reach_m);
    Row nearer = junction_ahead(world, driven.first[1], &reach_m);
    return nearer == NO_ROW ? first : nearer;
}

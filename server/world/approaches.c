#include "world/approaches.h"

size_t node_driven_arms(const World *world, Row node)
{
    size_t count = 0;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms)
        count += link_is_driven(world, arm->link);
    return count;
}

Row junction_ahead(const World *world, const Arm *arm, double *reach_m)
{
    /* Every link counts for something, so that a loop with no length still ends. */
    for (double gone_m = 0; (gone_m += most(world->link.length_m[arm->link], 0.1)) < *reach_m;) {
        size_t count = node_driven_arms(world, arm->far_node);
        if (count < 2)
            break;
        if (count > 2) {
            *reach_m = gone_m;
            return arm->far_node;
        }
        const Arm *next = graph_arms(&world->graph, arm->far_node).items;
        while (next->link == arm->link || !link_is_driven(world, next->link))
            next++;
        arm = next;
    }
    return NO_ROW;
}

Row junction_guarded(const World *world, Row node)
{
    if (node_driven_arms(world, node) != 2)
        return NO_ROW;
    Row guarded = NO_ROW;
    double reach_m = GUARD_REACH_M;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        Row found =
            link_is_driven(world, arm->link) ? junction_ahead(world, arm, &reach_m) : NO_ROW;
        guarded = found == NO_ROW ? guarded : found;
    }
    return guarded;
}

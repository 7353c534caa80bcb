#include "sim/roads/run.h"

static void add_link(const World *world, Run *run, Row link, bool against)
{
    vec_push(run, (RunLink){link, against});
    run->length_m += world->link.length_m[link];
}

/* Goes on from one end of the first link. Returns whether that led round to its other end. */
static bool extend(const World *world, Run *run, bool forward)
{
    Row first = run->items[0].link, link = first;
    Row node = table_row(&world->node.rows,
                         forward ? world->link.to_node[first] : world->link.from_node[first]);
    for (Arms arms; (arms = graph_arms(&world->graph, node)).count == 2;) {
        const Arm *next = &arms.items[arms.items[0].link == link];
        if (next->link == first)
            return true;
        add_link(world, run, next->link, (next->leg > 0) != forward);
        link = next->link;
        node = next->far_node;
    }
    return false;
}

Run run_through(const World *world, Row link, bool whole)
{
    Run run = {0};
    add_link(world, &run, link, false);
    if (whole && !extend(world, &run, true))
        extend(world, &run, false);
    return run;
}

static bool takes_vehicles(const World *world, const Arm *arm)
{
    return link_style(world, arm->link)->up.count > 0;
}

size_t node_driven_arms(const World *world, Row node)
{
    size_t count = 0;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms)
        count += takes_vehicles(world, arm);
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
        while (next->link == arm->link || !takes_vehicles(world, next))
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
        Row found = takes_vehicles(world, arm) ? junction_ahead(world, arm, &reach_m) : NO_ROW;
        guarded = found == NO_ROW ? guarded : found;
    }
    return guarded;
}

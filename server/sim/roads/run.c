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

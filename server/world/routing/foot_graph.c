/* The walkers' graph, and their costs. */
#include "world/routing/state.h"
#include "world/walk_costs.h"

static void add_arcs(Digraph *graph, const World *world, Row node)
{
    Arms arms = graph_arms(&world->graph, node);
    /* To take a restricted leg from a public way is to enter such ways. */
    uint8_t public = 0;
    FOR_EACH (arm, &arms)
    public |= arm->access.may & ~arm->access.only_to_reach;
    FOR_EACH (arm, &arms) {
        if (arm->access.may & ACCESS_FOOT)
            vec_push(&graph->arcs,
                     (Arc){arm->far_node,
                           cost_of_ms(most(walk_leg_ms(world, arm->link, arm->leg), 1)), arm->leg,
                           ACCESS_FOOT, arm->access.only_to_reach & public});
    }
}

void foot_graph_build(Routing *routing, const World *world)
{
    Digraph *graph = &routing->foot_graph;
    Costs *costs = &routing->profiles[PROFILE_FOOT].costs;
    graph->vertices.count = graph->arcs.count = graph->sites.count = costs->leaving.count = 0;
    for (Row node = 0; node < world->node.rows.end; node++) {
        Point at = node_point(world, node);
        Id id = world->node.rows.id[node];
        uint32_t passing_ms = id ? walk_node_ms(world, node) : WALK_NEVER;
        vec_push(&graph->sites, (GraphSite){at, id});
        vec_push(&graph->vertices,
                 (GraphVertex){(uint32_t)graph->arcs.count, node, (float)at.x, (float)at.y});
        vec_push(&costs->leaving, cost_of_ms(passing_ms));
        if (passing_ms != WALK_NEVER)
            add_arcs(graph, world, node);
    }
    vec_push(&graph->vertices, (GraphVertex){.first_arc = (uint32_t)graph->arcs.count});
    costs->least_per_m = digraph_least_per_m(graph, costs);
}

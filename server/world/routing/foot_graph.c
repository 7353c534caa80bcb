#include "world/routing/state.h"

void foot_graph_build(Routing *routing, const World *world)
{
    (void)world;
    routing->foot_graph.vertices.count = 0;
    vec_push(&routing->foot_graph.vertices, (GraphVertex){0});
}

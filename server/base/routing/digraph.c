#include "base/routing/digraph.h"

double digraph_least_per_m(const Digraph *graph, const Costs *costs)
{
    double least_squared = INFINITY;
    for (uint32_t tail = 0; tail < digraph_size(graph); tail++) {
        FOR_ARCS (arc, graph, tail) {
            Point apart = point_sub(vertex_point(graph, arc->head), vertex_point(graph, tail));
            /* One less, for what rounding may take. */
            double cost = arc_cost(costs, tail, arc) - 1.0, m2 = point_dot(apart, apart);
            if (cost * cost < least_squared * m2)
                least_squared = cost * cost / m2;
        }
    }
    return isinf(least_squared) ? 0 : sqrt(least_squared);
}

void digraph_free(Digraph *graph)
{
    vec_free(&graph->vertices);
    vec_free(&graph->arcs);
    vec_free(&graph->sites);
}

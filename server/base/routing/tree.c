#include "base/routing/tree.h"
#include <assert.h>
#include <string.h>

static void list_in_arcs(TreeIndex *index, const Digraph *graph, const Costs *costs,
                         const PathSums *sums)
{
    const Hierarchy *hierarchy = &index->hierarchy;
    const uint32_t *ranks = hierarchy->ranks.items;
    index->first_in = memory_new(hierarchy->vertices.count + 2, sizeof *index->first_in);
    index->in = memory_new(graph->arcs.count, sizeof *index->in);
    for (int round = 0; round < 2; round++) {
        FOR_EACH (tail, &hierarchy->vertices) {
            FOR_ARCS (arc, graph, *tail) {
                uint32_t cost = arc_cost(costs, *tail, arc);
                if (cost != NO_WAY && round == 0)
                    index->first_in[ranks[arc->head] + 2]++;
                else if (cost != NO_WAY)
                    index->in[index->first_in[ranks[arc->head] + 1]++] =
                        (InArc){ranks[*tail], cost, sums[arc - graph->arcs.items]};
            }
        }
        for (size_t rank = 0; round == 0 && rank <= hierarchy->vertices.count; rank++)
            index->first_in[rank + 1] += index->first_in[rank];
    }
}

bool tree_index_build(TreeIndex *index, const Digraph *graph, const Costs *costs,
                      const PathSums *sums)
{
    *index = (TreeIndex){0};
    Dissection dissection = {0};
    dissection_update(&dissection, graph, costs->user);
    bool fits = hierarchy_build(&index->hierarchy, graph, costs->user, &dissection);
    dissection_free(&dissection);
    if (!fits) {
        tree_index_free(index);
        return false;
    }
    metric_reset(&index->metric, &index->hierarchy);
    metric_refresh(&index->metric, &index->hierarchy, graph, costs);
    list_in_arcs(index, graph, costs, sums);
    return true;
}

void tree_index_free(TreeIndex *index)
{
    hierarchy_free(&index->hierarchy);
    metric_free(&index->metric);
    free(index->first_in);
    free(index->in);
}

uint32_t tree_cost(const PathTree *tree, const TreeIndex *index, uint32_t vertex)
{
    const Hierarchy *hierarchy = &index->hierarchy;
    return hierarchy->cell_of.items[vertex] == NO_CELL
               ? NO_WAY
               : tree->costs.items[hierarchy->ranks.items[vertex]];
}

void tree_grow(PathTree *tree, const TreeIndex *index, const Terminals *sources,
               const PathSums *sums)
{
    size_t count = index->hierarchy.vertices.count;
    vec_resize(&tree->costs, count);
    vec_resize(&tree->sums, count);
    vec_resize(&tree->summed, count);
    memset(tree->summed.items, 0, count * sizeof(bool));
    climb_sweep(&tree->climber, &index->hierarchy, &index->metric, sources, tree->costs.items);
    for (size_t i = 0; i < sources->count; i++) {
        Terminal source = sources->items[i];
        if (tree_cost(tree, index, source.vertex) == source.cost) {
            tree->summed.items[index->hierarchy.ranks.items[source.vertex]] = true;
            tree->sums.items[index->hierarchy.ranks.items[source.vertex]] = sums[i];
        }
    }
}

/* Goes back by the arcs that account for each cost, to a vertex that is summed already. */
PathSums tree_sums(PathTree *tree, const TreeIndex *index, uint32_t vertex)
{
    const uint32_t *costs = tree->costs.items;
    uint32_t rank = index->hierarchy.ranks.items[vertex];
    while (!tree->summed.items[rank]) {
        uint32_t arc = index->first_in[rank];
        while (costs[index->in[arc].tail_rank] + index->in[arc].cost != costs[rank])
            arc++;
        assert(arc < index->first_in[rank + 1]);
        vec_push(&tree->trail, rank);
        tree->sums.items[rank] = index->in[arc].sums;
        rank = index->in[arc].tail_rank;
    }
    while (tree->trail.count) {
        uint32_t next = tree->trail.items[--tree->trail.count];
        tree->sums.items[next] = sums_add(tree->sums.items[rank], tree->sums.items[next]);
        tree->summed.items[rank = next] = true;
    }
    return tree->sums.items[rank];
}

void tree_free(PathTree *tree)
{
    climber_free(&tree->climber);
    vec_free(&tree->costs);
    vec_free(&tree->sums);
    vec_free(&tree->summed);
    vec_free(&tree->trail);
}

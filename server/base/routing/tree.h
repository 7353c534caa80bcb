/* server/base/routing/tree.h
 *
 * The cheapest paths from one start to everywhere, and sums of other measures along them, such as
 * their length. For tables of many starts and many ends.
 */
#pragma once
#include "base/routing/climb.h"

typedef struct {
    double seconds, metres;
} PathSums;

typedef struct {
    uint32_t tail_rank, cost;
    PathSums sums;
} InArc;

/* What all trees over one graph and its costs share. */
typedef struct {
    Hierarchy hierarchy;
    Metric metric;
    uint32_t *first_in; /* By rank, and one more. */
    InArc *in;
} TreeIndex;

/* `sums` is by arc. False, with nothing to free, if the graph has no hierarchy. */
bool tree_index_build(TreeIndex *index, const Digraph *graph, const Costs *costs,
                      const PathSums *sums);
void tree_index_free(TreeIndex *index);

/* A zeroed PathTree is ready. */
typedef struct {
    Climber climber;
    VEC(uint32_t) costs; /* By rank, as are the next two. */
    VEC(PathSums) sums;
    VEC(bool) summed;
    VEC(uint32_t) trail;
} PathTree;

/* `sums` is by source. */
void tree_grow(PathTree *tree, const TreeIndex *index, const Terminals *sources,
               const PathSums *sums);
/* NO_WAY if it is not reached, or has no arcs. */
uint32_t tree_cost(const PathTree *tree, const TreeIndex *index, uint32_t vertex);
/* Of a vertex that is reached. */
PathSums tree_sums(PathTree *tree, const TreeIndex *index, uint32_t vertex);
void tree_free(PathTree *tree);

static inline PathSums sums_add(PathSums a, PathSums b)
{
    return (PathSums){a.seconds + b.seconds, a.metres + b.metres};
}

static inline PathSums sums_scale(PathSums sums, double by)
{
    return (PathSums){sums.seconds * by, sums.metres * by};
}

#include "sim/travel/matrix.h"

struct Matrix {
    ModeGraph mode;
    TreeIndex index;
    VEC(Endpoint) endpoints;
};

Matrix *matrix_new(const World *world, Profile profile, Points places, Error *error)
{
    Matrix *matrix = memory_new(1, sizeof *matrix);
    matrix->mode = mode_graph_open(world, profile);
    const Digraph *graph = matrix->mode.graph;
    PathSums *sums = memory_new(graph->arcs.count, sizeof *sums);
    for (uint32_t tail = 0; tail < digraph_size(graph); tail++) {
        FOR_ARCS (arc, graph, tail)
            sums[arc - graph->arcs.items] = arc_sums(&matrix->mode, tail, arc);
    }
    bool built = tree_index_build(&matrix->index, graph, &matrix->mode.costs, sums);
    free(sums);
    if (!built) {
        mode_graph_close(&matrix->mode);
        free(matrix);
        error_set(error, "too many of the town's roads join far places for a matrix to be made");
        return NULL;
    }
    FOR_EACH (place, &places)
        vec_push(&matrix->endpoints, endpoint_at(&matrix->mode, *place));
    return matrix;
}

void matrix_free(Matrix *matrix)
{
    FOR_EACH (endpoint, &matrix->endpoints)
        endpoint_free(endpoint);
    vec_free(&matrix->endpoints);
    mode_graph_close(&matrix->mode);
    tree_index_free(&matrix->index);
    free(matrix);
}

bool matrix_reaches(const Matrix *matrix, size_t place)
{
    const Door *doors = matrix->endpoints.items[place].doors;
    return doors[LEAVING].spots.count || doors[ARRIVING].spots.count;
}

/* Between their ways, with the tree grown from the first. */
static bool find_between(const Matrix *matrix, PathTree *tree, const Endpoint *from,
                         const Endpoint *to, PathSums *sums)
{
    *sums = (PathSums){0};
    if (from->junction && from->junction == to->junction)
        return true;
    const Door *door = &to->doors[ARRIVING];
    uint32_t best = NO_WAY;
    FOR_EACH (start, &from->doors[LEAVING].spots) {
        FOR_EACH (end, &door->spots) {
            double share = end->share - start->share;
            if (start->line == end->line && share >= 0 && share * start->cost < best) {
                best = (uint32_t)(share * start->cost);
                *sums = sums_scale(start->sums, share);
            }
        }
    }
    const Terminal *last = NULL;
    FOR_EACH (terminal, &door->terminals) {
        uint32_t cost = tree_cost(tree, &matrix->index, terminal->vertex) + terminal->cost;
        last = cost < best ? terminal : last;
        best = cost < best ? cost : best;
    }
    if (last)
        *sums = sums_add(tree_sums(tree, &matrix->index, last->vertex),
                         door->sums.items[last - door->terminals.items]);
    return best < NO_WAY;
}

void matrix_row(const Matrix *matrix, PathTree *tree, size_t index, PathSums *row)
{
    const Endpoint *from = &matrix->endpoints.items[index];
    const Door *door = &from->doors[LEAVING];
    tree_grow(tree, &matrix->index, &door->terminals, door->sums.items);
    FOR_EACH (to, &matrix->endpoints) {
        PathSums sums;
        if (to->at.x == from->at.x && to->at.y == from->at.y)
            *row++ = (PathSums){0, 0};
        else if (find_between(matrix, tree, from, to, &sums))
            *row++ = sums_add(sums, sums_add(from->approach, to->approach));
        else
            *row++ = (PathSums){-1, -1};
    }
}

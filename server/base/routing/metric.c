#include "base/routing/metric.h"
#include "base/vectorised.h"
#include <string.h>

static size_t padded(size_t count)
{
    return (count + VECTOR_COSTS - 1) / VECTOR_COSTS * VECTOR_COSTS;
}

static uint64_t refresh_ns(const Cell *cell)
{
    uint64_t vectors = (uint64_t)cell->rows * padded(cell->columns) / VECTOR_COSTS;
    return 50 + 6 * vectors + cell->size * vectors / 2;
}

void metric_reset(Metric *metric, const Hierarchy *hierarchy)
{
    vec_resize(&metric->stale, hierarchy->cells.count);
    metric->stale_ns = 0;
    for (size_t i = 0; i < hierarchy->cells.count; i++) {
        metric->stale.items[i] = true;
        metric->stale_ns += refresh_ns(&hierarchy->cells.items[i]);
    }
}

void metric_touch(Metric *metric, const Hierarchy *hierarchy, const Digraph *graph, uint32_t vertex)
{
    const uint32_t *cell_of = hierarchy->cell_of.items;
    if (cell_of[vertex] == NO_CELL)
        return;
    FOR_ARCS (arc, graph, vertex) {
        uint32_t index =
            cell_of[arc->head] < cell_of[vertex] ? cell_of[arc->head] : cell_of[vertex];
        for (; index != NO_CELL && !metric->stale.items[index];
             index = hierarchy->cells.items[index].parent) {
            metric->stale.items[index] = true;
            metric->stale_ns += refresh_ns(&hierarchy->cells.items[index]);
        }
    }
}

static inline void lower(uint32_t *cost, uint32_t other)
{
    *cost = other < *cost ? other : *cost;
}

/* A cell's whole matrix while it is worked out, with rows of whole vectors. */
typedef struct {
    uint32_t *items;
    size_t stride;
} Matrix;

static inline void take_from_child(Matrix matrix, const uint32_t *all, const Hierarchy *hierarchy,
                                   const Cell *child)
{
    const Slot *entries = cell_rows(hierarchy, child) + child->size;
    const uint32_t *from = all + cell_column_at(child, child->size);
    size_t count = (size_t)child->rows - child->size;
    for (uint32_t column = child->size; column < child->columns; column++) {
        uint32_t *to = matrix.items + cell_columns(hierarchy, child)[column].in_parent;
        for (size_t i = 0; i < count; i++)
            lower(&to[entries[i].in_parent * matrix.stride], *from++);
    }
}

static inline void store(Matrix matrix, const Cell *cell, uint32_t *to)
{
    size_t size = cell->size, rows = cell->rows, columns = cell->columns;
    for (size_t row = 0; size && row < rows; row++) {
        size_t count = row < size ? columns : size;
        memcpy(to, matrix.items + row * matrix.stride, count * sizeof *to);
        to += count;
    }
    for (size_t column = 0; column < columns; column++) {
        for (size_t row = size; row < rows; row++)
            *to++ = matrix.items[row * matrix.stride + column];
    }
}

VECTORISED static void refresh_cell(uint32_t *all, const Hierarchy *hierarchy, const Digraph *graph,
                                    const Costs *costs, const Cell *cell, Matrix matrix)
{
    size_t size = cell->size, rows = cell->rows, stride = matrix.stride;
    clear_row(matrix.items, rows * stride);
    for (size_t i = 0; i < cell->arc_count; i++) {
        const CellArc *own = &hierarchy->arcs.items[cell->first_arc + i];
        uint32_t tail = hierarchy->vertices.items[cell_rows(hierarchy, cell)[own->row].rank];
        all[cell->first_cost + i] = arc_cost(costs, tail, &graph->arcs.items[own->arc]);
        lower(&matrix.items[own->row * stride + own->column], all[cell->first_cost + i]);
    }
    for (int half = 0; half < 2 && cell->children[half] != NO_CELL; half++)
        take_from_child(matrix, all, hierarchy, &hierarchy->cells.items[cell->children[half]]);

    /* Floyd and Warshall's way, through the cell's own vertices. */
    for (size_t via = 0; via < size; via++) {
        matrix.items[via * stride + via] = 0;
        for (size_t row = 0; row < rows; row++) {
            uint32_t before = matrix.items[row * stride + via];
            if (before < NO_WAY && row != via)
                relax_row(matrix.items + row * stride, matrix.items + via * stride, before, stride);
        }
    }
    store(matrix, cell, all + cell_row_at(cell, 0));
}

void metric_refresh(Metric *metric, const Hierarchy *hierarchy, const Digraph *graph,
                    const Costs *costs)
{
    /* Exactly, as a city has several of these. */
    if (metric->costs.capacity < hierarchy->cost_count) {
        free(metric->costs.items);
        metric->costs.capacity = hierarchy->cost_count + hierarchy->cost_count / 16;
        metric->costs.items = memory_new(metric->costs.capacity, sizeof(uint32_t));
    }
    metric->costs.count = hierarchy->cost_count;
    VEC(uint32_t) scratch = {0};
    for (size_t i = 0; i < hierarchy->cells.count; i++) {
        if (!metric->stale.items[i])
            continue;
        const Cell *cell = &hierarchy->cells.items[i];
        vec_reserve(&scratch, cell->rows * padded(cell->columns));
        refresh_cell(metric->costs.items, hierarchy, graph, costs, cell,
                     (Matrix){scratch.items, padded(cell->columns)});
        metric->stale.items[i] = false;
    }
    vec_free(&scratch);
    metric->stale_ns = 0;
}

void metric_free(Metric *metric)
{
    vec_free(&metric->costs);
    vec_free(&metric->stale);
}

/* server/base/routing/hierarchy.h
 *
 * A customisable contraction hierarchy whose shortcuts are kept as small dense matrices, so that
 * vector instructions do the work. This is the part that does not depend on the costs.
 *
 * Each part of a dissection is a *cell*, which owns the vertices that separate its halves, or all
 * of a leaf's. An arc therefore joins a cell to itself or to one above it. A cell's *entries* and
 * *exits* are the vertices above it with an arc into, or out of, it or the cells below it. Its
 * matrix has a row for each of its own vertices and then each entry, and a column for each of its
 * own and then each exit. A zeroed Hierarchy is empty.
 */
#pragma once
#include "base/routing/dissection.h"

#define NO_CELL UINT32_MAX
#define NO_SLOT UINT16_MAX

enum {
    VECTOR_COSTS = 8 /* Rows are read this many costs at a time, which may be past their ends. */
};

/* A row or a column. */
typedef struct {
    uint32_t rank; /* Of its vertex. */
    uint16_t in_parent, in_children[2];
    uint16_t first_arc; /* Of a column; its arcs end where the next slot's begin. */
} Slot;

/* An arc whose lower end is the cell's own. */
typedef struct {
    uint32_t arc;
    uint16_t row, column;
} CellArc;

typedef struct {
    uint32_t parent, children[2];
    uint32_t first_rank; /* Of its own vertices. */
    uint32_t first_slot; /* Its rows, its columns, and one to end their arcs. */
    uint32_t first_arc;
    uint32_t first_cost; /* In a metric. */
    uint16_t size, rows, columns, arc_count;
    uint16_t parent_entries; /* How many of its entries, the first, are its parent's own. */
} Cell;

typedef struct {
    VEC(Cell) cells;        /* Each after those below it. */
    VEC(uint32_t) cell_of;  /* By vertex; NO_CELL for one with no arc. */
    VEC(uint32_t) ranks;    /* By vertex: its place in the order of the cells. */
    VEC(uint32_t) vertices; /* By rank. */
    VEC(Slot) slots;        /* Entries and exits are in order of rank. */
    VEC(CellArc) arcs;      /* In order of column. */
    size_t cost_count;      /* In a metric. */
} Hierarchy;

/* For the arcs of these users. False if the graph is so unlike a map's that the matrices would
 * outgrow it. */
bool hierarchy_build(Hierarchy *hierarchy, const Digraph *graph, uint8_t users,
                     const Dissection *dissection);
void hierarchy_free(Hierarchy *hierarchy);

static inline Slot *cell_rows(const Hierarchy *hierarchy, const Cell *cell)
{
    return hierarchy->slots.items + cell->first_slot;
}

static inline Slot *cell_columns(const Hierarchy *hierarchy, const Cell *cell)
{
    return cell_rows(hierarchy, cell) + cell->rows;
}

/* A cell's costs are those of its arcs, and then its matrix, laid out so that searches only read
 * along it: its own rows whole; the entries' rows as far as its own columns; and every column, from
 * the entries on. */
static inline size_t cell_row_at(const Cell *cell, uint32_t row)
{
    size_t whole = row < cell->size ? row : cell->size;
    return (size_t)cell->first_cost + cell->arc_count + whole * cell->columns +
           (row - whole) * cell->size;
}

static inline size_t cell_column_at(const Cell *cell, uint32_t column)
{
    return cell_row_at(cell, cell->rows) + (size_t)column * (cell->rows - cell->size);
}

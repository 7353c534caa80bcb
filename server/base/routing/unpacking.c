#include "base/routing/unpacking.h"

/* A hop is unpacked from its end: each step finds the one piece that leads to the column in hand
 * at the cost that is left. */
typedef struct {
    const Hierarchy *hierarchy;
    const uint32_t *costs;
    const Cell *cell;
    uint32_t start;             /* A row, */
    const uint32_t *from_start; /* and its costs to the cell's own vertices. */

    uint32_t left;
    uint32_t matches;
    Hop hop;
    uint32_t reached; /* The row that it comes from. */
} Unpacking;

static inline void try_arcs(Unpacking *at, const Slot *column)
{
    const Cell *cell = at->cell;
    const CellArc *arcs = at->hierarchy->arcs.items + cell->first_arc;
    const uint32_t *costs = at->costs + cell->first_cost;
    uint32_t found = 0, matches = 0, size = cell->size;
    for (uint32_t i = column->first_arc, end = column[1].first_arc; i < end; i++) {
        uint32_t row = arcs[i].row, before = at->from_start[row < size ? row : 0];
        before = row < size ? before : (row == at->start ? 0 : NO_WAY);
        bool match = before + costs[i] == at->left;
        matches += match;
        found = match ? i : found;
    }
    if (matches) {
        at->matches += matches;
        at->hop = (Hop){NO_CELL, .arc = arcs[found].arc, .cost = costs[found]};
        at->reached = arcs[found].row;
    }
}

static inline void try_child(Unpacking *at, int half, uint16_t column)
{
    uint32_t index = at->cell->children[half], size = at->cell->size, found = 0, matches = 0;
    const Cell *child = &at->hierarchy->cells.items[index];
    const uint32_t *costs = at->costs + cell_column_at(child, column) - child->size;
    const Slot *rows = cell_rows(at->hierarchy, child);
    for (uint32_t i = child->size, end = child->size + child->parent_entries; i < end; i++) {
        bool match = at->from_start[rows[i].in_parent] + costs[i] == at->left;
        matches += match;
        found = match ? i : found;
    }
    uint32_t direct = cell_rows(at->hierarchy, at->cell)[at->start].in_children[half];
    if (at->start >= size && direct != NO_SLOT && costs[direct] == at->left) {
        matches++;
        found = direct;
    }
    if (matches) {
        at->matches += matches;
        at->hop = (Hop){index, .row = (uint16_t)found, .column = column, .cost = costs[found]};
        at->reached = rows[found].in_parent;
        __builtin_prefetch(&at->costs[cell_row_at(child, found)]);
        __builtin_prefetch(&cell_columns(at->hierarchy, child)[column]);
    }
}

/* Puts after a hop those that it stands for: arcs, and ways through the cell's children. */
static bool unpack(Hops *hops, uint32_t index, const Hierarchy *hierarchy, const Metric *metric)
{
    Hop whole = hops->items[index];
    const Cell *cell = &hierarchy->cells.items[whole.cell];
    Unpacking at = {hierarchy,
                    metric->costs.items,
                    cell,
                    whole.row,
                    metric->costs.items + cell_row_at(cell, whole.row),
                    .left = whole.cost};
    for (uint32_t to = whole.column; at.left; to = at.reached) {
        const Slot *column = &cell_columns(hierarchy, cell)[to];
        at.matches = 0;
        try_arcs(&at, column);
        for (int half = 0; half < 2; half++) {
            if (column->in_children[half] != NO_SLOT)
                try_child(&at, half, column->in_children[half]);
        }
        if (at.matches != 1)
            return false;
        at.left -= at.hop.cost;
        at.hop.next = hops->items[index].next;
        hops->items[index].next = (uint32_t)hops->count;
        vec_push(hops, at.hop);
    }
    return true;
}

bool hops_unpack(Hops *hops, uint32_t first, const Hierarchy *hierarchy, const Metric *metric,
                 GraphPath *path)
{
    /* Breadth first, so that what the next few will read is already on its way to the cache. */
    for (uint32_t index = 0; index < hops->count; index++) {
        if (hops->items[index].cell != NO_CELL && !unpack(hops, index, hierarchy, metric))
            return false;
    }
    vec_reserve(&path->arcs, hops->count + 1);
    size_t count = 0;
    for (uint32_t index = first; index != NO_HOP; index = hops->items[index].next) {
        path->arcs.items[count] = hops->items[index].arc;
        count += hops->items[index].cell == NO_CELL;
    }
    path->arcs.count = count;
    return true;
}

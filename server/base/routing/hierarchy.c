#include "base/routing/hierarchy.h"
#include <string.h>

/* A square grid of streets needs under half of this. */
#define COSTS_PER_VERTEX_MAX 400
#define COSTS_ALWAYS_ALLOWED 1000000

typedef struct {
    uint32_t arc, tail_rank, head_rank, row;
} OwnArc;

typedef struct {
    Hierarchy *hierarchy;
    const Digraph *graph;
    uint8_t users;
    uint32_t *lowest;    /* By cell: the first of those below it, or itself. */
    uint32_t *first_own; /* By cell, and one more. */
    OwnArc *own;
    uint32_t *slot_of; /* By rank: its place among the rows or columns in hand. */
} Build;

/* Lists the parts with each after its halves, and returns the cell of each. */
static uint32_t *order_cells(Build *build, const Dissection *dissection)
{
    Hierarchy *hierarchy = build->hierarchy;
    const Part *parts = dissection->parts.items;
    size_t count = dissection->parts.count;
    uint32_t *sizes = memory_new(count, sizeof *sizes), *cells = memory_new(count, sizeof *cells);
    /* A part's halves come after it in the dissection. */
    for (size_t part = count; part--;) {
        const uint32_t *halves = parts[part].halves;
        sizes[part] = 1 + (halves[0] ? sizes[halves[0]] + sizes[halves[1]] : 0);
    }
    vec_resize(&hierarchy->cells, count);
    build->lowest = memory_new(count, sizeof *build->lowest);
    cells[0] = (uint32_t)count - 1;
    hierarchy->cells.items[cells[0]] = (Cell){.parent = NO_CELL};
    for (size_t part = 0; part < count; part++) {
        const uint32_t *halves = parts[part].halves;
        Cell *cell = &hierarchy->cells.items[cells[part]];
        build->lowest[cells[part]] = cells[part] + 1 - sizes[part];
        cell->children[0] = cell->children[1] = NO_CELL;
        for (int half = 0; halves[0] && half < 2; half++) {
            cell->children[half] = cells[halves[half]] =
                cells[part] - 1 - (half ? 0 : sizes[halves[1]]);
            hierarchy->cells.items[cell->children[half]] = (Cell){.parent = cells[part]};
        }
    }
    free(sizes);
    return cells;
}

static bool holds(const Build *build, uint32_t above, uint32_t below)
{
    return build->lowest[above] <= below && below <= above;
}

static bool counts(const Build *build, uint32_t tail, const Arc *arc)
{
    return arc->users & build->users && arc->head != tail;
}

/* Each vertex starts in its site's leaf, and rises until its arcs keep to one line of descent. */
static void place_vertices(Build *build, const Dissection *dissection, const uint32_t *cells)
{
    const Digraph *graph = build->graph;
    Hierarchy *hierarchy = build->hierarchy;
    vec_resize(&hierarchy->cell_of, digraph_size(graph));
    uint32_t *cell_of = hierarchy->cell_of.items;
    for (uint32_t vertex = 0; vertex < digraph_size(graph); vertex++)
        cell_of[vertex] = NO_CELL;
    for (uint32_t tail = 0; tail < digraph_size(graph); tail++) {
        FOR_ARCS (arc, graph, tail) {
            if (!counts(build, tail, arc))
                continue;
            uint32_t ends[] = {tail, arc->head};
            for (int i = 0; i < 2; i++) {
                if (cell_of[ends[i]] == NO_CELL)
                    cell_of[ends[i]] =
                        cells[dissection->leaves.items[graph->vertices.items[ends[i]].site]];
            }
            if (holds(build, cell_of[arc->head], cell_of[tail]))
                continue;
            while (!holds(build, cell_of[tail], cell_of[arc->head]))
                cell_of[tail] = hierarchy->cells.items[cell_of[tail]].parent;
        }
    }
}

static bool rank_vertices(Build *build)
{
    Hierarchy *hierarchy = build->hierarchy;
    FOR_EACH (index, &hierarchy->cell_of) {
        if (*index != NO_CELL && ++hierarchy->cells.items[*index].size == NO_SLOT)
            return false;
    }
    uint32_t ranked = 0;
    FOR_EACH (cell, &hierarchy->cells) {
        cell->first_rank = ranked;
        ranked += cell->size;
        cell->size = 0;
    }
    vec_resize(&hierarchy->ranks, hierarchy->cell_of.count);
    vec_resize(&hierarchy->vertices, ranked);
    for (uint32_t vertex = 0; vertex < hierarchy->cell_of.count; vertex++) {
        if (hierarchy->cell_of.items[vertex] == NO_CELL)
            continue;
        Cell *cell = &hierarchy->cells.items[hierarchy->cell_of.items[vertex]];
        hierarchy->ranks.items[vertex] = cell->first_rank + cell->size++;
        hierarchy->vertices.items[hierarchy->ranks.items[vertex]] = vertex;
    }
    return true;
}

/* Gives each arc to the cell of its lower end. */
static void share_arcs(Build *build)
{
    const Hierarchy *hierarchy = build->hierarchy;
    const Digraph *graph = build->graph;
    const uint32_t *cell_of = hierarchy->cell_of.items;
    build->first_own = memory_new(hierarchy->cells.count + 2, sizeof *build->first_own);
    build->own = memory_new(graph->arcs.count, sizeof *build->own);
    for (int round = 0; round < 2; round++) {
        FOR_EACH (tail, &hierarchy->vertices) {
            FOR_ARCS (arc, graph, *tail) {
                if (!counts(build, *tail, arc))
                    continue;
                uint32_t lower =
                    cell_of[*tail] < cell_of[arc->head] ? cell_of[*tail] : cell_of[arc->head];
                if (round == 0)
                    build->first_own[lower + 2]++;
                else
                    build->own[build->first_own[lower + 1]++] =
                        (OwnArc){(uint32_t)(arc - graph->arcs.items), hierarchy->ranks.items[*tail],
                                 hierarchy->ranks.items[arc->head], 0};
            }
        }
        for (size_t i = 0; round == 0 && i <= hierarchy->cells.count; i++)
            build->first_own[i + 1] += build->first_own[i];
    }
}

/* Adds a slot for a rank among those from `first` on, in order, unless it has one. */
static void add_slot(Hierarchy *hierarchy, size_t first, uint32_t rank)
{
    size_t at = hierarchy->slots.count;
    while (at > first && hierarchy->slots.items[at - 1].rank > rank)
        at--;
    if (at > first && hierarchy->slots.items[at - 1].rank == rank)
        return;
    vec_push(&hierarchy->slots, (Slot){0});
    Slot *slot = &hierarchy->slots.items[at];
    memmove(slot + 1, slot, (hierarchy->slots.count - 1 - at) * sizeof *slot);
    *slot = (Slot){rank, NO_SLOT, {NO_SLOT, NO_SLOT}, 0};
}

typedef struct {
    size_t first, next, end; /* Among all slots. */
} Border;

/* A child's entries, or its exits. */
static Border border_of(const Hierarchy *hierarchy, uint32_t index, bool exits)
{
    if (index == NO_CELL)
        return (Border){0};
    const Cell *cell = &hierarchy->cells.items[index];
    size_t first = (size_t)cell->first_slot + (exits ? cell->rows : 0);
    return (Border){first, first + cell->size, first + (exits ? cell->columns : cell->rows)};
}

static uint32_t next_rank(const Hierarchy *hierarchy, Border border)
{
    return border.next < border.end ? hierarchy->slots.items[border.next].rank : UINT32_MAX;
}

/* Lists a cell's rows or its columns, ties them to its children's, and returns how many. */
static size_t list_slots(Build *build, uint32_t index, bool columns)
{
    Hierarchy *hierarchy = build->hierarchy;
    const Cell *cell = &hierarchy->cells.items[index];
    size_t first = hierarchy->slots.count;
    uint32_t beyond = cell->first_rank + cell->size;
    for (uint32_t rank = cell->first_rank; rank < beyond; rank++)
        add_slot(hierarchy, first, rank);
    Border borders[] = {border_of(hierarchy, cell->children[0], columns),
                        border_of(hierarchy, cell->children[1], columns)};
    while (borders[0].next < borders[0].end || borders[1].next < borders[1].end) {
        Border *lower =
            &borders[next_rank(hierarchy, borders[1]) < next_rank(hierarchy, borders[0])];
        uint32_t rank = hierarchy->slots.items[lower->next++].rank;
        if (rank >= beyond)
            add_slot(hierarchy, first, rank);
    }
    for (uint32_t i = build->first_own[index]; i < build->first_own[index + 1]; i++) {
        uint32_t rank = columns ? build->own[i].head_rank : build->own[i].tail_rank;
        if (rank >= beyond)
            add_slot(hierarchy, first, rank);
    }

    Slot *slots = hierarchy->slots.items;
    for (size_t at = first; at < hierarchy->slots.count; at++)
        build->slot_of[slots[at].rank] = (uint32_t)(at - first);
    for (int half = 0; half < 2; half++) {
        Border border = border_of(hierarchy, cell->children[half], columns);
        for (size_t at = border.next; at < border.end; at++) {
            uint32_t above = build->slot_of[slots[at].rank];
            slots[at].in_parent = (uint16_t)above;
            hierarchy->cells.items[cell->children[half]].parent_entries +=
                !columns && above < cell->size;
            slots[first + above].in_children[half] = (uint16_t)(at - border.first);
        }
    }
    return hierarchy->slots.count - first;
}

/* Sorts a cell's arcs by counting those of each column. */
static void list_arcs(const Build *build, const OwnArc *own, size_t count, Slot *columns,
                      size_t column_count, CellArc *arcs)
{
    for (size_t i = 0; i < count; i++)
        columns[build->slot_of[own[i].head_rank]].first_arc++;
    for (size_t column = 0; column < column_count; column++)
        columns[column + 1].first_arc += columns[column].first_arc;
    for (size_t i = 0; i < count; i++) {
        uint32_t column = build->slot_of[own[i].head_rank];
        arcs[--columns[column].first_arc] =
            (CellArc){own[i].arc, (uint16_t)own[i].row, (uint16_t)column};
    }
}

static bool lay_out(Build *build, uint32_t index)
{
    Hierarchy *hierarchy = build->hierarchy;
    Cell *cell = &hierarchy->cells.items[index];
    OwnArc *own = build->own + build->first_own[index];
    size_t arc_count = build->first_own[index + 1] - build->first_own[index];
    cell->first_slot = (uint32_t)hierarchy->slots.count;
    cell->first_arc = build->first_own[index];

    size_t rows = list_slots(build, index, false);
    for (size_t i = 0; i < arc_count; i++)
        own[i].row = build->slot_of[own[i].tail_rank];
    size_t columns = list_slots(build, index, true);
    vec_push(&hierarchy->slots, (Slot){0});
    if (rows >= NO_SLOT || columns >= NO_SLOT || arc_count >= NO_SLOT)
        return false;
    list_arcs(build, own, arc_count, hierarchy->slots.items + cell->first_slot + rows, columns,
              hierarchy->arcs.items + cell->first_arc);

    cell->rows = (uint16_t)rows;
    cell->columns = (uint16_t)columns;
    cell->arc_count = (uint16_t)arc_count;
    cell->first_cost = (uint32_t)hierarchy->cost_count;
    hierarchy->cost_count = cell_column_at(cell, cell->columns);
    return hierarchy->cost_count < UINT32_MAX &&
           hierarchy->cost_count <
               COSTS_PER_VERTEX_MAX * hierarchy->vertices.count + COSTS_ALWAYS_ALLOWED;
}

bool hierarchy_build(Hierarchy *hierarchy, const Digraph *graph, uint8_t users,
                     const Dissection *dissection)
{
    Build build = {hierarchy, graph, users, .slot_of = NULL};
    uint32_t *cells = order_cells(&build, dissection);
    place_vertices(&build, dissection, cells);
    hierarchy->slots.count = hierarchy->cost_count = 0;
    bool fits = rank_vertices(&build);
    if (fits) {
        share_arcs(&build);
        vec_resize(&hierarchy->arcs, build.first_own[hierarchy->cells.count]);
        build.slot_of = memory_new(hierarchy->vertices.count, sizeof *build.slot_of);
    }
    for (uint32_t index = 0; fits && index < hierarchy->cells.count; index++)
        fits = lay_out(&build, index);
    /* The last row is read a whole vector at a time. */
    hierarchy->cost_count += VECTOR_COSTS;
    free(cells);
    free(build.lowest);
    free(build.first_own);
    free(build.own);
    free(build.slot_of);
    return fits;
}

void hierarchy_free(Hierarchy *hierarchy)
{
    vec_free(&hierarchy->cells);
    vec_free(&hierarchy->cell_of);
    vec_free(&hierarchy->ranks);
    vec_free(&hierarchy->vertices);
    vec_free(&hierarchy->slots);
    vec_free(&hierarchy->arcs);
}

#include "base/routing/climb.h"
#include "base/vectorised.h"
#include <string.h>

enum {
    FORWARD,
    BACKWARD,
    BOTH_SIDES = 1 << FORWARD | 1 << BACKWARD,
};

typedef struct {
    Climber *climber;
    const Hierarchy *hierarchy;
    const uint32_t *matrices;

    uint32_t best;
    uint32_t top, last; /* The best path's highest cell, and its last vertex there. */
    bool tied;
} Climb;

static void make_room(Climber *climber, size_t ranks)
{
    for (int side = 0; side < 2 && climber->costs[side].count < ranks; side++) {
        vec_resize(&climber->costs[side], ranks);
        vec_resize(&climber->arrivals[side], ranks);
        FOR_EACH (cost, &climber->costs[side])
            *cost = NO_WAY;
    }
    vec_reserve(&climber->row, (ranks < NO_SLOT ? ranks : NO_SLOT) + VECTOR_COSTS);
}

static void await_cell(Climber *climber, uint32_t cell, uint32_t sides)
{
    FOR_EACH (ascent, &climber->waiting) {
        if (ascent->cell == cell) {
            ascent->sides |= sides;
            return;
        }
    }
    vec_push(&climber->waiting, (Ascent){cell, sides});
}

/* Lists in `visited` the cells above those that wait, each after those below it. */
static void plan_ascent(Climber *climber, const Hierarchy *hierarchy)
{
    climber->visited.count = 0;
    while (climber->waiting.count) {
        Ascent *lowest = climber->waiting.items;
        FOR_EACH (ascent, &climber->waiting)
            lowest = ascent->cell < lowest->cell ? ascent : lowest;
        Ascent next = *lowest;
        *lowest = climber->waiting.items[--climber->waiting.count];
        vec_push(&climber->visited, next);
        if (hierarchy->cells.items[next.cell].parent != NO_CELL)
            await_cell(climber, hierarchy->cells.items[next.cell].parent, next.sides);
    }
}

static inline void arrive(Climber *climber, int side, uint32_t rank, uint32_t cost, Arrival how)
{
    uint32_t *known = &climber->costs[side].items[rank];
    if (cost < *known) {
        *known = cost;
        climber->arrivals[side].items[rank] = how;
    } else if (cost == *known) {
        climber->arrivals[side].items[rank].tied = true;
    }
}

static void enter(Climb *climb, int side, const Terminals *terminals)
{
    for (uint32_t i = 0; i < terminals->count; i++) {
        Terminal terminal = terminals->items[i];
        uint32_t cell = climb->hierarchy->cell_of.items[terminal.vertex];
        if (cell == NO_CELL)
            continue;
        await_cell(climb->climber, cell, 1u << side);
        arrive(climb->climber, side, climb->hierarchy->ranks.items[terminal.vertex], terminal.cost,
               (Arrival){NO_CELL, i & INT32_MAX, false});
    }
}

static void meet(Climb *climb, uint32_t index, const uint32_t *from_sources)
{
    const Cell *cell = &climb->hierarchy->cells.items[index];
    const uint32_t *to_targets = climb->climber->costs[BACKWARD].items + cell->first_rank;
    for (uint32_t own = 0; own < cell->size; own++) {
        uint32_t cost = from_sources[own] + to_targets[own];
        if (cost > climb->best)
            continue;
        climb->tied = cost == climb->best;
        climb->best = cost;
        climb->top = index;
        climb->last = own;
    }
}

/* Carries the costs of a cell's own vertices on to its exits, or back to its entries. Where both
 * sides pass, it also joins them. */
VECTORISED static void cross(Climb *climb, uint32_t index, int side, bool meeting)
{
    Climber *climber = climb->climber;
    const Cell *cell = &climb->hierarchy->cells.items[index];
    const uint32_t *known = climber->costs[side].items + cell->first_rank;
    uint32_t size = cell->size, skipped = meeting ? 0 : size, best = climb->best;
    size_t count = (side == FORWARD ? cell->columns : cell->rows) - skipped;
    size_t stride = side == FORWARD ? cell->columns : count;
    const uint32_t *matrix = climb->matrices + (side == FORWARD ? cell_row_at(cell, 0) + skipped
                                                                : cell_column_at(cell, 0));
    uint32_t *row = climber->row.items;
    bool any = false;
    clear_row(row, count);
    for (uint32_t own = 0; own < size; own++) {
        if (known[own] <= best && known[own] < NO_WAY) {
            relax_row(row, matrix + own * stride, known[own], count);
            any = true;
        }
    }
    if (!any)
        return;
    if (meeting)
        meet(climb, index, row);
    const Slot *slots =
        side == FORWARD ? cell_columns(climb->hierarchy, cell) : cell_rows(climb->hierarchy, cell);
    for (uint32_t slot = size; slot < count + skipped; slot++)
        arrive(climber, side, slots[slot].rank, row[slot - skipped],
               (Arrival){index, slot & INT32_MAX, false});
}

static void ascend(Climb *climb)
{
    plan_ascent(climb->climber, climb->hierarchy);
    FOR_EACH (ascent, &climb->climber->visited) {
        if (ascent->sides >> FORWARD & 1)
            cross(climb, ascent->cell, FORWARD, ascent->sides == BOTH_SIDES);
        if (ascent->sides >> BACKWARD & 1)
            cross(climb, ascent->cell, BACKWARD, false);
    }
}

static void forget(Climber *climber, const Hierarchy *hierarchy)
{
    FOR_EACH (ascent, &climber->visited) {
        const Cell *cell = &hierarchy->cells.items[ascent->cell];
        for (int side = 0; side < 2; side++) {
            uint32_t *known = climber->costs[side].items + cell->first_rank;
            for (size_t own = 0, size = ascent->sides >> side & 1 ? cell->size : 0; own < size;
                 own++)
                known[own] = NO_WAY;
        }
    }
}

/* The one vertex of a cell's own from which a column is reached at this cost, or by which a row
 * leads on at it; or NO_SLOT if there are more. */
static uint16_t own_on_path(const Climb *climb, const Cell *cell, int side, uint32_t slot,
                            uint32_t cost)
{
    const uint32_t *known = climb->climber->costs[side].items + cell->first_rank;
    const uint32_t *costs =
        climb->matrices + (side == FORWARD ? cell_row_at(cell, 0) + slot
                                           : cell_column_at(cell, 0) + slot - cell->size);
    size_t stride = side == FORWARD ? cell->columns : (size_t)cell->rows - cell->size;
    uint32_t found = 0, matches = 0;
    for (uint32_t own = 0; own < cell->size; own++) {
        if (known[own] <= cost && known[own] + costs[own * stride] == cost) {
            found = own;
            matches++;
        }
    }
    return matches == 1 ? (uint16_t)found : NO_SLOT;
}

typedef struct {
    uint32_t first, last;
} HopList;

static void add_hop(Hops *hops, HopList *list, int side, Hop hop)
{
    uint32_t index = (uint32_t)hops->count;
    hop.next = side == FORWARD ? list->first : NO_HOP;
    vec_push(hops, hop);
    if (list->first == NO_HOP)
        list->first = list->last = index;
    else if (side == FORWARD)
        list->first = index;
    else
        list->last = hops->items[list->last].next = index;
}

/* Adds the hops between a vertex and its terminal, and returns that; or NO_VERTEX at a tie. */
static uint32_t descend(const Climb *climb, int side, uint32_t rank, HopList *list)
{
    Climber *climber = climb->climber;
    for (;;) {
        Arrival how = climber->arrivals[side].items[rank];
        if (how.tied || how.cell == NO_CELL)
            return how.tied ? NO_VERTEX : how.slot;
        const Cell *cell = &climb->hierarchy->cells.items[how.cell];
        uint16_t own = own_on_path(climb, cell, side, how.slot, climber->costs[side].items[rank]);
        if (own == NO_SLOT)
            return NO_VERTEX;
        uint16_t slot = (uint16_t)how.slot;
        add_hop(&climber->hops, list, side,
                (Hop){how.cell, .row = side == FORWARD ? own : slot,
                      .column = side == FORWARD ? slot : own,
                      .cost = climber->costs[side].items[rank] -
                              climber->costs[side].items[cell->first_rank + own]});
        rank = cell->first_rank + own;
    }
}

static bool trace(const Climb *climb, const Metric *metric, GraphPath *path)
{
    Climber *climber = climb->climber;
    const Cell *top = &climb->hierarchy->cells.items[climb->top];
    uint32_t to_last = climb->best - climber->costs[BACKWARD].items[top->first_rank + climb->last];
    uint16_t first = own_on_path(climb, top, FORWARD, climb->last, to_last);
    if (climb->tied || first == NO_SLOT)
        return false;
    HopList list = {NO_HOP, NO_HOP};
    climber->hops.count = 0;
    if (first != climb->last)
        add_hop(&climber->hops, &list, FORWARD,
                (Hop){climb->top, .row = first, .column = (uint16_t)climb->last,
                      .cost = to_last - climber->costs[FORWARD].items[top->first_rank + first]});
    path->cost = climb->best;
    path->source = descend(climb, FORWARD, top->first_rank + first, &list);
    path->target = descend(climb, BACKWARD, top->first_rank + climb->last, &list);
    return path->source != NO_VERTEX && path->target != NO_VERTEX &&
           hops_unpack(&climber->hops, list.first, climb->hierarchy, metric, path);
}

ClimbResult climb_find(Climber *climber, const Hierarchy *hierarchy, const Metric *metric,
                       const PathQuery *query, GraphPath *path)
{
    FOR_EACH (source, &query->sources) {
        if (hierarchy->cell_of.items[source->vertex] == NO_CELL)
            return CLIMB_UNDECIDED;
    }
    Climb climb = {climber, hierarchy, metric->costs.items, .best = query->limit};
    make_room(climber, hierarchy->vertices.count);
    enter(&climb, FORWARD, &query->sources);
    enter(&climb, BACKWARD, &query->targets);
    ascend(&climb);
    ClimbResult result = CLIMB_NONE;
    if (climb.best < query->limit)
        result = trace(&climb, metric, path) ? CLIMB_FOUND : CLIMB_UNDECIDED;
    forget(climber, hierarchy);
    return result;
}

/* From the top down: a way to a cell's own vertex has either kept within it, or came by an entry.
 */
VECTORISED static void sweep_down(const Climb *climb, uint32_t *costs)
{
    const Hierarchy *hierarchy = climb->hierarchy;
    uint32_t *best = climb->climber->row.items;
    for (size_t index = hierarchy->cells.count; index--;) {
        const Cell *cell = &hierarchy->cells.items[index];
        const Slot *rows = cell_rows(hierarchy, cell);
        clear_row(best, cell->size);
        for (uint32_t row = 0; cell->size && row < cell->rows; row++) {
            if (costs[rows[row].rank] < NO_WAY)
                relax_row(best, climb->matrices + cell_row_at(cell, row), costs[rows[row].rank],
                          cell->size);
        }
        memcpy(costs + cell->first_rank, best, cell->size * sizeof *best);
    }
}

void climb_sweep(Climber *climber, const Hierarchy *hierarchy, const Metric *metric,
                 const Terminals *sources, uint32_t *costs)
{
    if (hierarchy->vertices.count == 0)
        return;
    Climb climb = {climber, hierarchy, metric->costs.items, .best = NO_WAY};
    make_room(climber, hierarchy->vertices.count);
    enter(&climb, FORWARD, sources);
    ascend(&climb);
    memcpy(costs, climber->costs[FORWARD].items, hierarchy->vertices.count * sizeof *costs);
    forget(climber, hierarchy);
    sweep_down(&climb, costs);
}

void climber_free(Climber *climber)
{
    for (int side = 0; side < 2; side++) {
        vec_free(&climber->costs[side]);
        vec_free(&climber->arrivals[side]);
    }
    vec_free(&climber->waiting);
    vec_free(&climber->visited);
    vec_free(&climber->row);
    vec_free(&climber->hops);
}

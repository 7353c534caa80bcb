/* A* on a grid that is laid over the two piers, whose way is then straightened. */
#include "sim/transit/water_way.h"
#include "base/heap.h"
#include "world/land.h"
#include "world/society.h"

#define LEAST_CELL_M 8.0

enum {
    SIDE = 192, /* Cells. The piers are a third of that apart, or less. */
    CELLS = SIDE * SIDE,
};

typedef struct {
    const World *world;
    Point from, to, corner;
    double cell_m;
} Crossing;

typedef struct {
    enum {
        UNSEEN,
        AFLOAT,
        AGROUND,
        DONE
    } state;
    uint32_t before;
    double metres;
} Cell;

static bool is_water(const World *world, Point at)
{
    return land_is(world, at, AREA_WATER) && !land_is(world, at, AREA_ISLAND);
}

bool water_is_near(const World *world, Point pier)
{
    IdList near = {0};
    bool found = false;
    grid_find(&world->area_grid, box_around(pier, PIER_REACH_M), &near);
    FOR_EACH (id, &near) {
        Row area = row_of(world, area, *id);
        found |= world->area.kind[area] == AREA_WATER &&
                 ring_distance(area_outline(world, area), (Segment){pier, pier}) <= PIER_REACH_M;
    }
    vec_free(&near);
    return found;
}

static bool is_open(const Crossing *crossing, Point at)
{
    return least(point_distance(at, crossing->from), point_distance(at, crossing->to)) <=
               PIER_REACH_M + crossing->cell_m ||
           is_water(crossing->world, at);
}

static bool is_clear(const Crossing *crossing, Segment line)
{
    int steps = (int)(point_distance(line.a, line.b) / crossing->cell_m) + 1;
    for (int step = 1; step < steps; step++) {
        if (!is_open(crossing, segment_at(line, (double)step / steps)))
            return false;
    }
    return true;
}

static Point cell_point(const Crossing *crossing, uint32_t cell)
{
    uint32_t column = cell % SIDE, row = cell / SIDE;
    return point_step(crossing->corner, (Point){column + 0.5, row + 0.5}, crossing->cell_m);
}

static uint32_t cell_at(const Crossing *crossing, Point at)
{
    Point offset = point_scale(point_sub(at, crossing->corner), 1 / crossing->cell_m);
    return (uint32_t)offset.y * SIDE + (uint32_t)offset.x;
}

static void reach(const Crossing *crossing, Cell *cells, Heap *open, uint32_t before, uint32_t next)
{
    Cell *cell = &cells[next];
    Point at = cell_point(crossing, next);
    if (cell->state == UNSEEN)
        *cell = (Cell){is_open(crossing, at) ? AFLOAT : AGROUND, .metres = INFINITY};
    double metres = cells[before].metres + point_distance(cell_point(crossing, before), at);
    if (cell->state != AFLOAT || metres >= cell->metres)
        return;
    *cell = (Cell){AFLOAT, before, metres};
    heap_push(open, (uint64_t)(100 * (metres + point_distance(at, crossing->from))), next);
}

/* It searches from the far end, so that following it back gives the points in order. */
static void search(const Crossing *crossing, PointList *way)
{
    uint32_t start = cell_at(crossing, crossing->to), goal = cell_at(crossing, crossing->from);
    Cell *cells = memory_new(CELLS, sizeof *cells);
    Heap open = {0};
    cells[start].state = AFLOAT;
    heap_push(&open, 0, start);
    while (open.count && cells[goal].state != DONE) {
        uint32_t cell = heap_pop(&open).value, column = cell % SIDE, row = cell / SIDE;
        bool inside = column && row && column + 1 < SIDE && row + 1 < SIDE;
        if (cells[cell].state == DONE || !inside)
            continue;
        cells[cell].state = DONE;
        for (uint32_t around = 0; around < 9; around++)
            reach(crossing, cells, &open, cell, cell - SIDE - 1 + around / 3 * SIDE + around % 3);
    }
    for (uint32_t cell = goal; cells[goal].state == DONE && cell != start;
         cell = cells[cell].before)
        vec_push(way, point_on_map(point_round_cm(cell_point(crossing, cell))));
    vec_free(&open);
    free(cells);
}

PointList water_way(const World *world, Point from, Point to)
{
    double cell_m = most(3 * point_distance(from, to) / SIDE, LEAST_CELL_M);
    Crossing crossing = {
        world, from, to,
        point_step(segment_at((Segment){from, to}, 0.5), (Point){-1, -1}, cell_m * SIDE / 2),
        cell_m};
    PointList cells = {0}, way = {0};
    if (!is_clear(&crossing, (Segment){from, to})) {
        search(&crossing, &cells);
        if (!cells.count)
            return way;
    }
    vec_push(&cells, to);
    vec_push(&way, from);
    for (size_t i = 0; i < cells.count; i++) {
        if (i + 1 == cells.count ||
            !is_clear(&crossing, (Segment){way.items[way.count - 1], cells.items[i + 1]}))
            vec_push(&way, cells.items[i]);
    }
    vec_free(&cells);
    return way;
}

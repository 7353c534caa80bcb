/* server/base/grid.h
 *
 * Finds things by their bounding boxes. Each is filed once, in the finest of several grids whose
 * cells are as large as it is, so a river costs no more than a shed. Answers depend only on what
 * the grid holds, not on the order of insertion. A zeroed Grid is empty.
 */
#pragma once
#include "base/geometry.h"
#include "base/map.h"
#include "common/memory.h"

enum {
    GRID_LEVELS = 8
};

typedef VEC(uint32_t) IdList;

typedef struct {
    Box box;
    uint32_t id;   /* 0 once removed. */
    uint32_t next; /* One more than the position of the next in its cell, or in the free list. */
} GridEntry;

typedef struct {
    VEC(GridEntry) entries;
    Map cells;
    uint32_t first_free;
} GridLevel;

typedef struct {
    GridLevel levels[GRID_LEVELS];
    size_t count;
    double widest_m; /* No box is longer than this from corner to corner. */
} Grid;

/* Ids are not 0. Remove with the box that was inserted. */
void grid_insert(Grid *grid, uint32_t id, Box box);
void grid_remove(Grid *grid, uint32_t id, Box box);
void grid_free(Grid *grid);

/* Replaces `found` with the ids, in rising order, whose boxes touch the box. */
void grid_find(const Grid *grid, Box box, IdList *found);

/* The distance to a thing, at least that to its box, or INFINITY to pass it over. */
typedef double GridMeasure(const void *context, uint32_t id, Point from);

/* The nearest id within a finite reach, the lowest among equals, or 0. With no measure, the
 * distance is to the box's centre. */
uint32_t grid_nearest(const Grid *grid, Point from, double reach, GridMeasure *measure,
                      const void *context);

/* client/terminal/pane/grid.h
 *
 * A table of results, and the ways to show and keep it. A cell is a JSON number, string or null.
 * A zeroed Grid is empty.
 */
#pragma once
#include "client/terminal/draw/scenery.h"
#include <jansson.h>

typedef struct {
    json_t *columns, *rows;
    json_t *volumes; /* A what-if's changes in traffic, as rows of a link and a number. */
    bool more;       /* A limit left rows out. */
    Subject paints;  /* What the ids in its first column are of, or none. */

    int column; /* The first one in sight, or the one that is charted. */
    bool charted;
} Grid;

/* Empty if the message holds no table. */
Grid grid_of_message(const TableMessage *message);
/* A field of a layer's row that is a number or a choice. */
double figure_in(const void *row, const Field *field);
json_t *grid_cell_of(const void *row, const Field *field);
/* Of `day` or `epidemic`, whose fields are all numbers. */
Grid grid_of_layer(const Replica *replica, Layer layer);
void grid_free(Grid *grid);

static inline const json_t *grid_cell(const Grid *grid, size_t row, size_t column)
{
    return json_array_get(json_array_get(grid->rows, row), column);
}

/* Replaces the painting with the grid's second column, over the ids in its first. */
void grid_to_painting(const Grid *grid, Painting *painting);
/* Likewise with its changes in traffic, of which nought is the middle. */
void grid_volumes_to_painting(const Grid *grid, Painting *painting);
/* Writes a new file in the current folder, never over another. Returns its name for the caller to
 * free, or NULL. */
char *grid_save_csv(const Grid *grid, Error *error);

/* Also brings `scroll` and `column` within the grid. */
void grid_paint(Grid *grid, int *scroll, Box box);

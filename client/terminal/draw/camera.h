/* client/terminal/draw/camera.h
 *
 * Which part of the town a box on the screen shows. A cell is 2 by 4 braille dots, and a dot is
 * about square. Cells lie on a grid that is fixed to the town, so panning never changes a shape.
 */
#pragma once
#include "client/terminal/draw/paint.h"
#include "protocol/wire.h"

enum {
    CELL_DOTS_X = 2,
    CELL_DOTS_Y = 4,
};

/* Shows single houses and vehicles. */
#define STREET_M_PER_DOT 3.0

typedef struct {
    Box box;
    Point centre;
    double m_per_dot;
} Camera;

/* Counted from the box's top left corner; it may lie outside the box. */
typedef struct {
    int column, row;
} Spot;

/* In dots from the box's top left corner. */
Point camera_dots(const Camera *camera, Point place);
Spot camera_spot(const Camera *camera, Point place);
/* The middle of a cell. */
Point camera_place(const Camera *camera, Spot spot);
bool camera_shows(const Camera *camera, Spot spot);
bool camera_equal(const Camera *a, const Camera *b);
/* The place that many cells to the right and down, kept within the map's limits. */
Point camera_step(const Camera *camera, Point place, int columns, int rows);
/* What to ask the server for: the box and a margin to pan into. */
ViewMessage camera_view(const Camera *camera);

/* Pans as little as keeps the place clear of the edges. */
void camera_reveal(Camera *camera, Point place);
/* One step in or out, with `anchor` staying where it is on the screen. */
void camera_zoom(Camera *camera, bool in, Point anchor);
void camera_fit(Camera *camera, Point south_west, Point north_east);

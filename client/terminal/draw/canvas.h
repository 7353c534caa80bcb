/* client/terminal/draw/canvas.h
 *
 * A braille picture of what a camera sees, drawn in metres. A cell has one ink and one ground,
 * so a stroke of a higher depth takes the cell over instead of recolouring the dots already there.
 * The work for a shape is bounded by the canvas, however far the shape reaches. A zeroed Canvas
 * is empty.
 */
#pragma once
#include "client/terminal/draw/camera.h"

typedef enum {
    DEPTH_BORDER,
    DEPTH_TUNNEL,
    DEPTH_BUILDING,
    DEPTH_PATH,
    DEPTH_ROAD,
    DEPTH_BRIDGE,
    DEPTH_MEASURE,
    DEPTH_MARK,
} Depth;

typedef struct {
    Colour ink;
    Depth depth;
} Brush;

typedef struct {
    uint8_t dots; /* As in the braille block, from U+2800. */
    uint8_t depth, ink, ground;
} Cell;

typedef struct {
    Camera camera;
    VEC(Cell) cells; /* Row by row. */
} Canvas;

void canvas_reset(Canvas *canvas, const Camera *camera);
void canvas_copy(Canvas *canvas, const Canvas *source);
void canvas_free(Canvas *canvas);
/* The spot must be one that the camera shows. */
Cell *canvas_cell(const Canvas *canvas, Spot spot);

void canvas_line(Canvas *canvas, Point from, Point to, Brush brush);
void canvas_path(Canvas *canvas, Points path, Brush brush);
void canvas_dotted_path(Canvas *canvas, Points path, Brush brush);
void canvas_circle(Canvas *canvas, Point centre, double radius_m, Brush brush);
void canvas_outline(Canvas *canvas, Points ring, Brush brush);
/* Even the smallest ring leaves a dot. */
void canvas_fill(Canvas *canvas, Points ring, Brush brush);
/* Colours the ground of the cells whose middles are inside the ring. */
void canvas_cover(Canvas *canvas, Points ring, Colour ground);

#include "client/terminal/draw/canvas.h"
#include <math.h>
#include <string.h>

void canvas_reset(Canvas *canvas, const Camera *camera)
{
    canvas->camera = *camera;
    vec_resize(&canvas->cells, (size_t)camera->box.width * (size_t)camera->box.height);
    FOR_EACH (cell, &canvas->cells)
        *cell = (Cell){.ground = COLOUR_LAND};
}

void canvas_copy(Canvas *canvas, const Canvas *source)
{
    canvas->camera = source->camera;
    vec_resize(&canvas->cells, source->cells.count);
    memcpy(canvas->cells.items, source->cells.items, source->cells.count * sizeof(Cell));
}

void canvas_free(Canvas *canvas)
{
    vec_free(&canvas->cells);
}

Cell *canvas_cell(const Canvas *canvas, Spot spot)
{
    return &canvas->cells.items[spot.row * canvas->camera.box.width + spot.column];
}

static Point size_dots(const Canvas *canvas)
{
    return (Point){(double)canvas->camera.box.width * CELL_DOTS_X,
                   (double)canvas->camera.box.height * CELL_DOTS_Y};
}

static void plot(Canvas *canvas, Point dot, Brush brush)
{
    static const uint8_t bits[CELL_DOTS_Y][CELL_DOTS_X] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    Point size = size_dots(canvas);
    if (dot.x < 0 || dot.y < 0 || dot.x >= size.x || dot.y >= size.y)
        return;
    int x = (int)dot.x, y = (int)dot.y;
    Cell *cell = canvas_cell(canvas, (Spot){x / CELL_DOTS_X, y / CELL_DOTS_Y});
    if (cell->depth > brush.depth)
        return;
    if (cell->depth < brush.depth)
        cell->dots = 0;
    cell->dots |= bits[y % CELL_DOTS_Y][x % CELL_DOTS_X];
    cell->depth = brush.depth;
    cell->ink = brush.ink;
}

/* With a dot at every so many. */
static void plot_line(Canvas *canvas, Point from, Point to, Brush brush, int pitch)
{
    Point a = camera_dots(&canvas->camera, from), b = camera_dots(&canvas->camera, to);
    Point size = size_dots(canvas);
    /* Step along the longer axis, called u, and only where that is on the canvas. */
    bool steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    double a_u = steep ? a.y : a.x, b_u = steep ? b.y : b.x;
    double a_v = steep ? a.x : a.y, b_v = steep ? b.x : b.y;
    double length = steep ? size.y : size.x;
    if (fmax(a_u, b_u) < 0 || fmin(a_u, b_u) >= length)
        return;
    int last = (int)fmin(fmax(a_u, b_u), length - 1);
    for (int u = (int)fmax(fmin(a_u, b_u), 0); u <= last; u++) {
        double share = a_u == b_u ? 0 : fmin(fmax((u + 0.5 - a_u) / (b_u - a_u), 0), 1);
        double v = a_v + (b_v - a_v) * share;
        if (u % pitch == 0)
            plot(canvas, steep ? (Point){v, u} : (Point){u, v}, brush);
    }
}

void canvas_line(Canvas *canvas, Point from, Point to, Brush brush)
{
    plot_line(canvas, from, to, brush, 1);
}

void canvas_dotted_path(Canvas *canvas, Points path, Brush brush)
{
    for (size_t i = 1; i < path.count; i++)
        plot_line(canvas, path.items[i - 1], path.items[i], brush, 2);
}

void canvas_path(Canvas *canvas, Points path, Brush brush)
{
    for (size_t i = 1; i < path.count; i++)
        canvas_line(canvas, path.items[i - 1], path.items[i], brush);
}

void canvas_circle(Canvas *canvas, Point centre, double radius_m, Brush brush)
{
    Point ring[24];
    size_t count = COUNT_OF(ring);
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * (double)i / (double)count;
        ring[i] = (Point){centre.x + radius_m * cos(angle), centre.y + radius_m * sin(angle)};
    }
    canvas_outline(canvas, (Points){ring, count}, brush);
}

void canvas_outline(Canvas *canvas, Points ring, Brush brush)
{
    for (size_t i = 0; i < ring.count; i++)
        canvas_line(canvas, ring.items[i], ring.items[(i + 1) % ring.count], brush);
}

static int compare_reals(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

/* The first of `count` squares whose middle is at or past the position. */
static int square_from(double position, double count)
{
    return (int)fmin(fmax(ceil(position - 0.5), 0), count);
}

/* Visits the squares whose middles are inside the ring, on a grid of `square` dots. */
static void scan(Canvas *canvas, Points ring, Point square, Brush brush,
                 void (*visit)(Canvas *, Point, Brush))
{
    Point size = size_dots(canvas);
    Point *corners = memory_new(ring.count, sizeof *corners);
    double *crossings = memory_new(ring.count, sizeof *crossings);
    double top = INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < ring.count; i++) {
        Point dots = camera_dots(&canvas->camera, ring.items[i]);
        corners[i] = (Point){dots.x / square.x, dots.y / square.y};
        top = fmin(top, corners[i].y);
        bottom = fmax(bottom, corners[i].y);
    }
    int end_y = square_from(bottom, size.y / square.y);
    for (int y = square_from(top, size.y / square.y); y < end_y; y++) {
        size_t count = 0;
        for (size_t i = 0; i < ring.count; i++) {
            Point a = corners[i], b = corners[(i + 1) % ring.count];
            if ((a.y > y + 0.5) != (b.y > y + 0.5))
                crossings[count++] = a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y);
        }
        memory_sort(crossings, count, sizeof *crossings, compare_reals);
        for (size_t i = 0; i + 1 < count; i += 2) {
            int end_x = square_from(crossings[i + 1], size.x / square.x);
            for (int x = square_from(crossings[i], size.x / square.x); x < end_x; x++)
                visit(canvas, (Point){x, y}, brush);
        }
    }
    free(crossings);
    free(corners);
}

void canvas_fill(Canvas *canvas, Points ring, Brush brush)
{
    if (ring.count == 0)
        return;
    Point a = ring.items[0], b = ring.items[ring.count / 2];
    plot(canvas, camera_dots(&canvas->camera, (Point){(a.x + b.x) / 2, (a.y + b.y) / 2}), brush);
    scan(canvas, ring, (Point){1, 1}, brush, plot);
}

static void cover_cell(Canvas *canvas, Point cell, Brush brush)
{
    canvas_cell(canvas, (Spot){(int)cell.x, (int)cell.y})->ground = brush.ink;
}

void canvas_cover(Canvas *canvas, Points ring, Colour ground)
{
    scan(canvas, ring, (Point){CELL_DOTS_X, CELL_DOTS_Y}, (Brush){.ink = ground}, cover_cell);
}

#include "found/plan/raster.h"
#include "common/memory.h"

#define FAR_M 1e7

static size_t size_of(const Raster *raster)
{
    return (size_t)raster->columns * (size_t)raster->rows;
}

Raster raster_new(Box box, double cell_m, int fringe)
{
    Raster raster = {.origin = box.min,
                     .cell_m = cell_m,
                     .columns = (int)((box.max.x - box.min.x) / cell_m) + 2 + 2 * fringe,
                     .rows = (int)((box.max.y - box.min.y) / cell_m) + 2 + 2 * fringe,
                     .fringe = fringe};
    raster.values = memory_new(size_of(&raster), sizeof *raster.values);
    return raster;
}

Raster raster_copy(const Raster *raster)
{
    Raster copy = *raster;
    copy.values = memory_copy(raster->values, size_of(raster) * sizeof *raster->values);
    return copy;
}

void raster_free(Raster *raster)
{
    free(raster->values);
}

static inline double offset_m(const Raster *raster, int line, int lines)
{
    double beyond = line - clamp(line, raster->fringe, lines - 1 - raster->fringe);
    return (line - raster->fringe) * raster->cell_m + beyond * beyond * beyond * 0.4;
}

Point raster_point(const Raster *raster, int x, int y)
{
    return point_add(raster->origin, (Point){offset_m(raster, x, raster->columns),
                                             offset_m(raster, y, raster->rows)});
}

Points raster_row(const Raster *raster, int y, Point *points)
{
    Raster lattice = *raster;
    double north_m = lattice.origin.y + offset_m(raster, y, lattice.rows);
    for (int x = 0; x < lattice.columns; x++)
        points[x] = (Point){lattice.origin.x + offset_m(&lattice, x, lattice.columns), north_m};
    return (Points){points, (size_t)lattice.columns};
}

/* In columns and rows, short of the core's last. */
static Point place_of(const Raster *raster, Point at)
{
    Point cells = point_scale(point_sub(at, raster->origin), 1 / raster->cell_m);
    int fringe = raster->fringe;
    return (Point){clamp(cells.x + fringe, fringe, raster->columns - fringe - 1.001),
                   clamp(cells.y + fringe, fringe, raster->rows - fringe - 1.001)};
}

double raster_at(const Raster *raster, Point at)
{
    Point place = place_of(raster, at);
    int x = (int)place.x, y = (int)place.y;
    double u = place.x - x, v = place.y - y;
    const float *low = raster_value(raster, x, y), *high = raster_value(raster, x, y + 1);
    return (low[0] * (1 - u) + low[1] * u) * (1 - v) + (high[0] * (1 - u) + high[1] * u) * v;
}

Point raster_uphill(const Raster *raster, Point at, double reach_m)
{
    Point low = {raster_at(raster, (Point){at.x - reach_m, at.y}),
                 raster_at(raster, (Point){at.x, at.y - reach_m})};
    Point high = {raster_at(raster, (Point){at.x + reach_m, at.y}),
                  raster_at(raster, (Point){at.x, at.y + reach_m})};
    return segment_direction((Segment){low, high});
}

void raster_carve(Raster *raster, Segment line, double radius_m)
{
    Box box = box_grow(segment_box(line), radius_m + 2 * raster->cell_m);
    Point low = place_of(raster, box.min), high = place_of(raster, box.max);
    for (int y = (int)low.y; y <= (int)high.y; y++) {
        for (int x = (int)low.x; x <= (int)high.x; x++) {
            float *value = raster_value(raster, x, y);
            *value =
                (float)least(*value, segment_distance(line, raster_point(raster, x, y)) - radius_m);
        }
    }
}

static inline double squared(Point from, Point to)
{
    return point_dot(point_sub(to, from), point_sub(to, from));
}

/* Offers each point what its neighbours before it know, and any change of sign on the way to them.
 * Going backwards is the same with the lattice turned half round. */
static void sweep(const Raster *raster, Point *nearest, int way)
{
    const int columns = raster->columns, rows = raster->rows;
    const float *values = raster->values;
    Point *points = memory_new((size_t)columns, sizeof *points);
    for (int row = 0; row < rows; row++) {
        int y = way > 0 ? row : rows - 1 - row;
        raster_row(raster, y, points);
        for (int column = 0; column < columns; column++) {
            int x = way > 0 ? column : columns - 1 - column;
            ptrdiff_t cell = (ptrdiff_t)y * columns + x;
            double own = values[cell];
            Point at = points[x], best = nearest[cell];
            double best_m2 = squared(at, best);
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++) {
                int across = i == 1 ? 0 : i == 3 ? 1 : -1, down = i == 0 ? 0 : -1;
                if (column + across < 0 || column + across >= columns || row + down < 0)
                    continue;
                ptrdiff_t next = cell + way * ((ptrdiff_t)down * columns + across);
                double other = values[next];
                Point offer = nearest[next];
                if ((own > 0) != (other > 0))
                    offer = segment_at(
                        (Segment){at, raster_point(raster, x + way * across, y + way * down)},
                        own / (own - other));
                double offer_m2 = squared(at, offer);
                if (offer_m2 < best_m2) {
                    best = offer;
                    best_m2 = offer_m2;
                }
            }
            nearest[cell] = best;
        }
    }
    free(points);
}

void raster_to_distances(Raster *raster)
{
    size_t size = size_of(raster);
    Point *nearest = memory_new(size, sizeof *nearest);
    for (size_t i = 0; i < size; i++)
        nearest[i] = (Point){FAR_M, FAR_M};
    for (int pass = 0; pass < 3; pass++)
        sweep(raster, nearest, pass % 2 ? -1 : 1);
    FOR_RASTER (x, y, raster) {
        float *value = raster_value(raster, x, y);
        double distance_m =
            point_distance(raster_point(raster, x, y), nearest[value - raster->values]);
        *value = (float)(*value > 0 ? distance_m : -distance_m);
    }
    free(nearest);
}

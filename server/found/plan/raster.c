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

static double offset_m(const Raster *raster, int line, int lines)
{
    double beyond = line - clamp(line, raster->fringe, lines - 1 - raster->fringe);
    return (line - raster->fringe) * raster->cell_m + beyond * beyond * beyond * 0.4;
}

Point raster_point(const Raster *raster, int x, int y)
{
    return point_add(raster->origin, (Point){offset_m(raster, x, raster->columns),
                                             offset_m(raster, y, raster->rows)});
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

static double squared(Point from, Point to)
{
    return point_dot(point_sub(to, from), point_sub(to, from));
}

/* Offers each point what its neighbours before it know, and any change of sign on the way to them.
 * Going backwards is the same with the lattice turned half round. */
static void sweep(const Raster *raster, Point *nearest, int way)
{
    static const int before[4][2] = {{-1, 0}, {0, -1}, {-1, -1}, {1, -1}};
    FOR_RASTER (column, row, raster) {
        int x = way > 0 ? column : raster->columns - 1 - column;
        int y = way > 0 ? row : raster->rows - 1 - row;
        const float *own = raster_value(raster, x, y);
        Point at = raster_point(raster, x, y), *best = &nearest[own - raster->values];
        for (int i = 0; i < 4; i++) {
            int next_x = x + way * before[i][0], next_y = y + way * before[i][1];
            if (next_x < 0 || next_y < 0 || next_x >= raster->columns || next_y >= raster->rows)
                continue;
            const float *other = raster_value(raster, next_x, next_y);
            Point offer = nearest[other - raster->values];
            if ((*own > 0) != (*other > 0))
                offer = segment_at((Segment){at, raster_point(raster, next_x, next_y)},
                                   (double)*own / ((double)*own - *other));
            if (squared(at, offer) < squared(at, *best))
                *best = offer;
        }
    }
}

void raster_to_distances(Raster *raster)
{
    Point *nearest = memory_new(size_of(raster), sizeof *nearest);
    for (size_t i = 0; i < size_of(raster); i++)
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

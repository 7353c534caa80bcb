#include "found/plan/patches.h"

enum {
    PIECE_MAX_CELLS = 64
};

typedef struct {
    int x, y;
} Spot;

/* Both corners are inside it. */
typedef struct {
    Spot min, max;
} Window;

typedef struct {
    Point at;
    bool kept;
} Vertex;

typedef VEC(Vertex) Loop;

typedef struct {
    Patches *patches;
    AreaKind kind;
    const Raster *raster;
    double tolerance_m, least_m2;
} Tracing;

void patches_add(Patches *patches, AreaKind kind, Points outline)
{
    Patch patch = {.kind = kind};
    FOR_EACH (point, &outline)
        vec_push(&patch.outline, *point);
    vec_push(patches, patch);
}

static void drop_from(Patches *patches, size_t count)
{
    while (patches->count > count) {
        patches->count--;
        vec_free(&patches->items[patches->count].outline);
    }
}

void patches_free(Patches *patches)
{
    drop_from(patches, 0);
    vec_free(patches);
}

double ring_signed_area(Points ring)
{
    double twice = 0;
    for (size_t i = 0; i < ring.count; i++)
        twice += point_cross(ring_edge(ring, i).a, ring_edge(ring, i).b);
    return twice / 2;
}

static inline bool holds(Window window, Spot spot)
{
    return spot.x >= window.min.x && spot.x <= window.max.x && spot.y >= window.min.y &&
           spot.y <= window.max.y;
}

static inline bool covers(const Raster *raster, Window window, Spot spot)
{
    return holds(window, spot) && *raster_value(raster, spot.x, spot.y) > 0;
}

static Spot spot_add(Spot a, Spot b)
{
    return (Spot){a.x + b.x, a.y + b.y};
}

/* Where the outline passes between a covered spot and its neighbour. What lies on the window's
 * border is kept, because the next piece has the same point. */
static void add_vertex(const Raster *raster, Window window, Spot in, Spot out, Loop *loop)
{
    bool on_side = in.x == window.min.x || in.x == window.max.x;
    bool on_end = in.y == window.min.y || in.y == window.max.y;
    Point at = raster_point(raster, in.x, in.y);
    if (holds(window, out)) {
        double inner = *raster_value(raster, in.x, in.y);
        double share = clamp(inner / (inner - *raster_value(raster, out.x, out.y)), 0.01, 0.99);
        vec_push(loop,
                 (Vertex){segment_at((Segment){at, raster_point(raster, out.x, out.y)}, share),
                          in.x == out.x ? on_side : on_end});
    } else if (on_side && on_end && in.x == out.x) {
        vec_push(loop, (Vertex){at, true});
    }
}

static size_t index_in(Window window, Spot spot)
{
    return (size_t)(spot.y - window.min.y) * (size_t)(window.max.x - window.min.x + 1) +
           (size_t)(spot.x - window.min.x);
}

/* Walks with the covered ground on its left, from a spot that has none to its east. */
static void follow(const Raster *raster, Window window, Spot start, bool *seen, Loop *loop)
{
    Spot spot = start, out = {1, 0};
    do {
        seen[index_in(window, spot)] |= out.x == 1;
        add_vertex(raster, window, spot, spot_add(spot, out), loop);
        Spot along = {-out.y, out.x}, ahead = spot_add(spot, along);
        if (!covers(raster, window, ahead)) {
            out = along;
        } else if (!covers(raster, window, spot_add(ahead, out))) {
            spot = ahead;
        } else {
            spot = spot_add(ahead, out);
            out = (Spot){-along.x, -along.y};
        }
    } while (spot.x != start.x || spot.y != start.y || out.x != 1);
}

/* Douglas and Peucker's method. `last` may be the count, for the first vertex again. */
static void simplify(Loop *loop, size_t first, size_t last, double tolerance_m)
{
    Segment chord = {loop->items[first].at, loop->items[last == loop->count ? 0 : last].at};
    size_t furthest = 0;
    double furthest_m = tolerance_m;
    for (size_t i = first + 1; i < last; i++) {
        double off_m = loop->items[i].kept ? INFINITY : segment_distance(chord, loop->items[i].at);
        if (off_m > furthest_m) {
            furthest_m = off_m;
            furthest = i;
        }
    }
    if (!furthest)
        return;
    loop->items[furthest].kept = true;
    simplify(loop, first, furthest, tolerance_m);
    simplify(loop, furthest, last, tolerance_m);
}

/* False if the loop is a hole. */
static bool add_loop(const Tracing *tracing, Loop *loop)
{
    bool joined = false;
    FOR_EACH (vertex, loop)
        joined |= vertex->kept;
    if (loop->count < 3)
        return true;
    loop->items[0].kept = true;
    simplify(loop, 0, loop->count, tracing->tolerance_m);
    PointList ring = {0};
    FOR_EACH (vertex, loop) {
        if (vertex->kept)
            vec_push(&ring, vertex->at);
    }
    double area_m2 = ring_signed_area(points_of(&ring));
    if (area_m2 > (joined ? 0.1 : tracing->least_m2))
        patches_add(tracing->patches, tracing->kind, points_of(&ring));
    vec_free(&ring);
    return joined || area_m2 > -tracing->least_m2;
}

/* Returns a column that runs through a hole, having added nothing; or else 0. */
static int trace_window(const Tracing *tracing, Window window)
{
    size_t before = tracing->patches->count;
    bool *seen = memory_new(index_in(window, window.max) + 1, sizeof *seen);
    Loop loop = {0};
    int hole = 0;
    for (int y = window.min.y; y <= window.max.y && !hole; y++) {
        for (int x = window.min.x; x <= window.max.x && !hole; x++) {
            Spot spot = {x, y};
            if (seen[index_in(window, spot)] || !covers(tracing->raster, window, spot) ||
                covers(tracing->raster, window, (Spot){x + 1, y}))
                continue;
            loop.count = 0;
            follow(tracing->raster, window, spot, seen, &loop);
            hole = add_loop(tracing, &loop) ? 0 : x + 1;
        }
    }
    if (hole)
        drop_from(tracing->patches, before);
    vec_free(&loop);
    free(seen);
    return hole;
}

static bool is_uniform(const Raster *raster, Window window)
{
    for (int y = window.min.y; y <= window.max.y; y++) {
        for (int x = window.min.x; x <= window.max.x; x++) {
            if (covers(raster, window, (Spot){x, y}) != covers(raster, window, window.min))
                return false;
        }
    }
    return true;
}

static void trace_pieces(const Tracing *tracing, Window window)
{
    int width = window.max.x - window.min.x, height = window.max.y - window.min.y;
    Window first = window, second = window;
    if (most(width, height) <= PIECE_MAX_CELLS || is_uniform(tracing->raster, window)) {
        first.max.x = second.min.x = trace_window(tracing, window);
        if (!first.max.x)
            return;
    } else if (width > height) {
        first.max.x = second.min.x = window.min.x + width / 2;
    } else {
        first.max.y = second.min.y = window.min.y + height / 2;
    }
    trace_pieces(tracing, first);
    trace_pieces(tracing, second);
}

void patches_trace(Patches *patches, AreaKind kind, const Raster *raster, double tolerance_m,
                   double least_m2)
{
    trace_pieces(&(Tracing){patches, kind, raster, tolerance_m, least_m2},
                 (Window){{0, 0}, {raster->columns - 1, raster->rows - 1}});
}

/* Each cell of noise is a farm's land, which is cut into fields along and across one direction. */
#include "found/plan/draft.h"

#define FARM_M 430.0
#define HEDGE_M 2.0
#define VERGE_M 11.0
#define CELL_M 9.0
#define FIELD_MIN_M2 3000.0

enum {
    CORNERS_MAX = 24
};

/* Convex and anticlockwise. */
typedef struct {
    Point corners[CORNERS_MAX];
    size_t count;
} Plot;

typedef struct {
    Draft *draft;
    const Raster *open;
    Noise soil;
    Luck luck;
    Point furrow;
    double field_m2;
} Farm;

static Points plot_ring(const Plot *plot)
{
    return (Points){plot->corners, plot->count};
}

/* What lies behind a hedge that runs through a point and faces along a unit vector. */
static Plot cut(const Plot *plot, Point through, Point facing)
{
    Plot rest = {0};
    for (size_t i = 0; i < plot->count && rest.count + 2 <= CORNERS_MAX; i++) {
        Segment side = ring_edge(plot_ring(plot), i);
        double from_m = point_dot(point_sub(side.a, through), facing) + HEDGE_M;
        double to_m = point_dot(point_sub(side.b, through), facing) + HEDGE_M;
        if (from_m < 0)
            rest.corners[rest.count++] = side.a;
        if ((from_m < 0) != (to_m < 0))
            rest.corners[rest.count++] = segment_at(side, from_m / (from_m - to_m));
    }
    return rest;
}

/* `headings` has the direction of each side. */
static double depth_in(const Plot *plot, const Point *headings, Point at)
{
    double depth_m = INFINITY;
    for (size_t i = 0; i < plot->count; i++)
        depth_m = least(depth_m, point_cross(headings[i], point_sub(at, plot->corners[i])));
    return depth_m;
}

/* Adds what roads, woods, water and the town leave of a plot. */
static void draw_field(const Farm *farm, const Plot *plot)
{
    Sketch *sketch = &farm->draft->sketch;
    Box box = ring_box(plot_ring(plot));
    const IdList *roads = sketch_near(sketch, (Segment){box.min, box.max}, VERGE_M);
    if (!roads->count &&
        raster_at(farm->open, box_centre(box)) > point_distance(box.min, box.max) * 0.6) {
        patches_add(&farm->draft->patches, AREA_FIELD, plot_ring(plot));
        return;
    }
    Raster ground = raster_new(box_grow(box, CELL_M), CELL_M, 0);
    FOR_RASTER (x, y, &ground)
        *raster_value(&ground, x, y) = (float)raster_at(farm->open, raster_point(&ground, x, y));
    FOR_EACH (road, roads)
        raster_carve(&ground, sketch_line(sketch, *road), VERGE_M);
    Point headings[CORNERS_MAX];
    for (size_t i = 0; i < plot->count; i++)
        headings[i] = segment_direction(ring_edge(plot_ring(plot), i));
    bool whole = true;
    FOR_RASTER (x, y, &ground) {
        float *value = raster_value(&ground, x, y);
        double depth_m = depth_in(plot, headings, raster_point(&ground, x, y));
        whole &= *value > 0 || depth_m < 0;
        *value = (float)least(*value, depth_m);
    }
    if (whole)
        patches_add(&farm->draft->patches, AREA_FIELD, plot_ring(plot));
    else
        patches_trace(&farm->draft->patches, AREA_FIELD, &ground, 1.5, FIELD_MIN_M2);
    raster_free(&ground);
}

/* The soil is best along the roads, and gives out towards the rim of the map. */
static bool is_fertile(Farm *farm, Point at)
{
    double rim = point_distance(at, (Point){0, 0}) / farm->draft->terrain.radius_m;
    double road_m = sketch_distance(&farm->draft->sketch, (Segment){at, at}, 250);
    return noise_rough(farm->soil, at, 2) + 0.12 + (250 - road_m) / 400 -
                   most(rim - 0.55, 0) * 1.3 >
               luck_between(&farm->luck, -0.07, 0.07) &&
           rim < 0.95 && luck_chance(&farm->luck, 0.93);
}

static double span_m(const Plot *plot, Point along)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < plot->count; i++) {
        low = least(low, point_dot(plot->corners[i], along));
        high = most(high, point_dot(plot->corners[i], along));
    }
    return high - low;
}

static void divide(Farm *farm, const Plot *plot)
{
    double area_m2 = plot->count < 3 ? 0 : ring_area(plot_ring(plot));
    if (area_m2 < FIELD_MIN_M2)
        return;
    Point middle = ring_centre(plot_ring(plot));
    if (area_m2 < farm->field_m2 * luck_between(&farm->luck, 0.7, 1.6)) {
        if (raster_at(farm->open, middle) > -sqrt(area_m2) / 2 && is_fertile(farm, middle))
            draw_field(farm, plot);
        return;
    }
    Point facing = farm->furrow;
    if (span_m(plot, facing) < 1.6 * span_m(plot, point_right(facing)))
        facing = point_right(facing);
    Point through =
        point_step(middle, facing, span_m(plot, facing) * luck_between(&farm->luck, -0.14, 0.14));
    facing = point_turned(facing, luck_between(&farm->luck, -0.06, 0.06));
    for (int side = -1; side <= 1; side += 2) {
        Plot half = cut(plot, through, point_scale(facing, side));
        divide(farm, &half);
    }
}

static Plot plot_of(Noise farms, const Cell *cell)
{
    Box box = box_around(cell->site, 2 * farms.size_m);
    Plot plot = {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, 4};
    for (int i = 0; i < 25; i++) {
        Segment between = {cell->site,
                           noise_cell(farms, cell->x + i % 5 - 2, cell->y + i / 5 - 2).site};
        if (i != 12)
            plot = cut(&plot, segment_at(between, 0.5), segment_direction(between));
    }
    return plot;
}

/* Square to the longest side. */
static Point furrow_of(const Plot *plot)
{
    Segment longest = ring_edge(plot_ring(plot), 0);
    for (size_t i = 1; i < plot->count; i++) {
        Segment side = ring_edge(plot_ring(plot), i);
        if (point_distance(side.a, side.b) > point_distance(longest.a, longest.b))
            longest = side;
    }
    return point_right(segment_direction(longest));
}

void fields_add(Draft *draft, const Raster *open)
{
    /* A great city has great farms, or there would be too many to draw. */
    double scale = 1 + draft->radius_m / 7000;
    Noise farms = noise_new(draft->seed, "farms", FARM_M * scale);
    int cells = (int)(draft->terrain.radius_m / farms.size_m) + 1;
    for (int y = -cells; y < cells; y++) {
        for (int x = -cells; x < cells; x++) {
            Cell cell = noise_cell(farms, x, y);
            if (raster_at(open, cell.site) < -farms.size_m)
                continue;
            Plot plot = plot_of(farms, &cell);
            double field_m2 = luck_between(&cell.luck, 16000, 42000) * scale * scale;
            Farm farm = {draft,
                         open,
                         noise_new(draft->seed, "soil", 1500 * scale),
                         cell.luck,
                         furrow_of(&plot),
                         field_m2};
            divide(&farm, &plot);
        }
    }
}

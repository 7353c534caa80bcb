/* A park is a whole block, so that streets bound it. */
#include "base/maths.h"
#include "found/plan/draft.h"

#define VERGE_M 11.0
#define CELL_M 5.0
#define POND_FROM_M 55.0
/* Area over the square of the perimeter; a square has 1/16. */
#define COMPACT 0.043

enum {
    BLOCK_KNOTS_MAX = 120
};

bool parks_cover(Draft *draft, Point at)
{
    IdList *near = &draft->sketch.near;
    grid_find(&draft->green_grid, box_around(at, 0), near);
    FOR_EACH (id, near) {
        if (ring_contains(points_of(&draft->greens.items[*id - 1].outline), at))
            return true;
    }
    return false;
}

/* The arm that turns furthest left, for one who has come from another knot. */
static int leftmost_arm(const Sketch *sketch, uint32_t knot, uint32_t from)
{
    Point back = point_sub(sketch_knot(sketch, from)->at, sketch_knot(sketch, knot)->at);
    int best = 0;
    double best_turn = -1;
    for (int arm = 0; arm < sketch_knot(sketch, knot)->arm_count; arm++) {
        Point way = sketch_arm_heading(sketch, knot, arm);
        double turn = turn_from_east((Point){point_dot(back, way), point_cross(back, way)});
        if (sketch_far_knot(sketch, knot, arm) != from && turn > best_turn) {
            best_turn = turn;
            best = arm;
        }
    }
    return best;
}

/* The block on a stroke's left. Returns its perimeter, or 0 if it is too long to be one. */
static double walk_block(const Sketch *sketch, const Stroke *first, PointList *ring)
{
    uint32_t from = first->ends[0], knot = first->ends[1];
    double perimeter_m = 0;
    for (ring->count = 0; ring->count < BLOCK_KNOTS_MAX;) {
        vec_push(ring, sketch_knot(sketch, knot)->at);
        perimeter_m += point_distance(sketch_knot(sketch, from)->at, sketch_knot(sketch, knot)->at);
        uint32_t next = sketch_far_knot(sketch, knot, leftmost_arm(sketch, knot, from));
        from = knot;
        knot = next;
        if (from == first->ends[0] && knot == first->ends[1])
            return perimeter_m;
    }
    return 0;
}

static void draw_pond(Draft *draft, Point middle, double radius_m)
{
    Noise shape = {luck_for(draft->seed, "ponds", draft->greens.count, 0).state, 1.3};
    Point ring[24];
    for (size_t i = 0, count = COUNT_OF(ring); i < count; i++) {
        Point way = point_turned((Point){1, 0}, 2 * PI * (double)i / (double)count);
        ring[i] = point_step(middle, way, radius_m * (1 + 0.9 * noise_pair(shape, way).x));
    }
    patches_add(&draft->patches, AREA_WATER, (Points){ring, COUNT_OF(ring)});
}

static void draw_park(Draft *draft, Points block)
{
    Raster lawn = raster_new(ring_box(block), CELL_M, 0);
    Point middle = {0, 0};
    double deepest_m = 0;
    FOR_RASTER (x, y, &lawn) {
        Point at = raster_point(&lawn, x, y);
        double depth_m =
            ring_contains(block, at) ? terrain_dry_m(&draft->terrain, at) + VERGE_M : 0;
        for (size_t i = 0; i < block.count && depth_m > 0; i++)
            depth_m = least(depth_m, segment_distance(ring_edge(block, i), at));
        *raster_value(&lawn, x, y) = (float)(depth_m - VERGE_M);
        if (depth_m > deepest_m) {
            deepest_m = depth_m;
            middle = at;
        }
    }
    patches_trace(&draft->patches, AREA_PARK, &lawn, 1, 300);
    if (deepest_m > POND_FROM_M)
        draw_pond(draft, middle, (deepest_m - VERGE_M) * 0.45);
    raster_free(&lawn);
}

void parks_choose(Draft *draft, double least_m2, double most_m2, double share)
{
    const Sketch *sketch = &draft->sketch;
    Luck luck = luck_for(draft->seed, "parks", sketch->strokes.count, 0);
    double wanted_m2 = share * 2 * draft->radius_m * draft->radius_m;
    PointList ring = {0};
    for (size_t tries = 0; tries < sketch->strokes.count && wanted_m2 > least_m2; tries++) {
        const Stroke *stroke =
            &sketch->strokes.items[luck_below(&luck, (uint32_t)sketch->strokes.count)];
        double perimeter_m = stroke->ends[0] ? walk_block(sketch, stroke, &ring) : 0;
        Points block = points_of(&ring);
        double area_m2 = perimeter_m > 0 ? ring_signed_area(block) : 0;
        if (area_m2 < least_m2 || area_m2 > least(most_m2, 2 * wanted_m2) ||
            area_m2 < COMPACT * perimeter_m * perimeter_m ||
            terrain_dry_m(&draft->terrain, ring_centre(block)) < 40 ||
            grid_nearest(&draft->green_grid, ring_centre(block), 350, NULL, NULL))
            continue;
        patches_add(&draft->greens, AREA_PARK, block);
        grid_insert(&draft->green_grid, (uint32_t)draft->greens.count, ring_box(block));
        draw_park(draft, block);
        wanted_m2 -= area_m2;
        draft->lacking_m += perimeter_m / 2;
    }
    vec_free(&ring);
}

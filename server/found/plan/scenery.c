#include "found/plan/scenery.h"
#include "base/luck.h"
#include "base/maths.h"
#include "world/land.h"

#define VERGE_CELLS 0.14

enum {
    POND_POINTS = 20
};

typedef struct {
    World *world;
    const Warp *warp;
    VEC(Point) ring;
} Pen;

static void pen_to(Pen *pen, Point cells)
{
    vec_push(&pen->ring, warp_point(pen->warp, cells));
}

static void pen_fill(Pen *pen, AreaKind kind)
{
    area_add(pen->world, kind, (Points){pen->ring.items, pen->ring.count});
    pen->ring.count = 0;
}

static void draw_box(Pen *pen, Box box, AreaKind kind)
{
    Points corners = {(Point[]){box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}},
                      4};
    for (size_t i = 0; i < corners.count; i++) {
        Segment side = ring_edge(corners, i);
        int steps = (int)(point_distance(side.a, side.b) / 1.5) + 1;
        for (int step = 0; step < steps; step++)
            pen_to(pen, segment_at(side, (double)step / steps));
    }
    pen_fill(pen, kind);
}

static void draw_pond(Pen *pen, Box park, Luck *luck)
{
    Point centre = box_centre(park), room = point_sub(park.max, centre);
    double phase = luck_between(luck, 0, 2 * PI);
    for (int i = 0; i < POND_POINTS; i++) {
        double radians = 2 * PI * i / POND_POINTS;
        double reach =
            0.55 + 0.1 * maths_sin(2 * radians + phase) + 0.08 * maths_sin(3 * (radians + phase));
        pen_to(pen, point_add(centre, (Point){room.x * reach * maths_cos(radians),
                                              room.y * reach * maths_sin(radians)}));
    }
    pen_fill(pen, AREA_WATER);
}

static void draw_river(Pen *pen, const Layout *layout, Luck *luck)
{
    double from = layout->river_from_x, to = layout->river_to_x;
    int steps = 2 * (layout->river_to_x - layout->river_from_x);
    double middle = layout->river_y + RIVER_CELLS / 2.0;
    double half_width = clamp(0.25 + layout->town_radius / 50, 0.35, 0.8);
    double sway = RIVER_CELLS / 2.0 - 0.5 - half_width, phase = luck_between(luck, 0, 2 * PI);

    double meadow = RIVER_CELLS / 2.0 - VERGE_CELLS;
    draw_box(pen, (Box){{from, middle - meadow}, {to, middle + meadow}}, AREA_PARK);
    for (int bank = -1; bank <= 1; bank += 2) {
        for (int step = 0; step <= steps; step++) {
            double x = bank < 0 ? from + step / 2.0 : to - step / 2.0;
            pen_to(pen, (Point){x, middle + sway * maths_sin(x / 2.1 + phase) +
                                       bank * (half_width + 0.08 * maths_sin(x / 1.3 + bank))});
        }
    }
    pen_fill(pen, AREA_WATER);
}

void scenery_add(World *world, const Layout *layout, const Warp *warp)
{
    Luck luck = luck_for(layout->seed, "scenery", 0, 0);
    Pen pen = {.world = world, .warp = warp};
    draw_river(&pen, layout, &luck);
    FOR_EACH (green, &layout->greens) {
        Box box = {spot_point(green->plot.min), spot_point(green->plot.max)};
        if (green->kind != AREA_FOREST)
            box = box_grow(box, -VERGE_CELLS);
        draw_box(&pen, box, green->kind == AREA_WATER ? AREA_PARK : green->kind);
        if (green->kind == AREA_WATER)
            draw_pond(&pen, box, &luck);
    }
    vec_free(&pen.ring);
}

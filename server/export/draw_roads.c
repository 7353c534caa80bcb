#include "export/sheet.h"
#include "world/carriageways.h"
#include "world/land.h"
#include "world/shapes.h"

#define MARKS_DOT_M 1.6

enum {
    COLOUR_PRIVATE = 0xE9C9C4,
};

typedef struct {
    Colour fill, casing; /* A way with no casing is a dashed line. */
    double least_dots;   /* However far out the view is. */
    double gone_dot_m;   /* The scale at which it has faded away; 0 if it never does. */
    double dash_dots, gap_dots;
} Look;

/* clang-format off */
static const Look looks[ROAD_KINDS] = {
    [ROAD_MOTORWAY] = {0xE9905F, 0xA85C36, .least_dots = 3.2},
    [ROAD_TRUNK] = {0xF2AB6B, 0xB07238, .least_dots = 3},
    [ROAD_PRIMARY] = {0xF8CB7C, 0xB58D48, .least_dots = 2.6},
    [ROAD_SECONDARY] = {0xFCEBAE, 0xB3A068, .least_dots = 2},
    [ROAD_TERTIARY] = {0xFFFFFF, 0x9E9A8C, .least_dots = 1.4},
    [ROAD_STREET] = {0xFFFFFF, 0xB7B3A4, .least_dots = 0.6},
    [ROAD_LIVING_STREET] = {0xF7F5EE, 0xB7B3A4, .least_dots = 0.6},
    [ROAD_BUSWAY] = {0x9DBDF2, 0x5F83C4, .least_dots = 1},
    [ROAD_SERVICE] = {0xFFFFFF, 0xC2BEB0, 0.4, .gone_dot_m = 10},
    [ROAD_PEDESTRIAN] = {0xDDDAE4, 0xB4B0BE, .least_dots = 0.6},
    [ROAD_TRACK] = {0x96743A, 0, 1, 11, 5, 2.5},
    [ROAD_CYCLEWAY] = {0x3468D0, 0, 1.3, 14, 3, 2},
    [ROAD_PATH] = {0x8A6A50, 0, 1.1, 9, 2.5, 2},
    [ROAD_FOOTWAY] = {0xD9705F, 0, 1.3, 8, 2.5, 1.5},
    [ROAD_STEPS] = {0xD9705F, 0, 3.5, 5, 1, 1},
    [ROAD_FERRY] = {0x3F6FB8, 0, 1.2, 0, 7, 5},
};
/* clang-format on */

bool way_is_shown(const Sheet *sheet, RoadKind kind)
{
    return looks[kind].gone_dot_m == 0 || sheet->dot_m < looks[kind].gone_dot_m;
}

static double opacity_of(const Sheet *sheet, const Look *look)
{
    return look->gone_dot_m > 0 ? clamp(2 - 2 * sheet->dot_m / look->gone_dot_m, 0, 1) : 1;
}

static double drawn_m(const Sheet *sheet, Row link)
{
    const Look *look = &looks[sheet->world->link.kind[link]];
    return most(look->casing ? link_width_m(sheet->world, link) * 0.8 : 0,
                look->least_dots * sheet->dot_m);
}

static void stroke_casing(const Sheet *sheet, Row link)
{
    const World *world = sheet->world;
    const Look *look = &looks[world->link.kind[link]];
    double width_m = drawn_m(sheet, link), edge_m = least(sheet->dot_m * 1.4, width_m * 0.7);
    Colour colour = sheet->values || !look->casing ? looks[ROAD_STREET].casing : look->casing;
    bool bridge = world->link.bridge[link];
    sheet_ink(sheet, colour_mix(colour, COLOUR_INK, bridge ? 0.75 : 0), opacity_of(sheet, look));
    if (world->link.tunnel[link])
        stroke_dashed(sheet, link_segment(world, link), width_m + edge_m, 4 * sheet->dot_m,
                      3 * sheet->dot_m);
    else if (bridge)
        stroke_solid(sheet, width_m + (look->casing ? 2 : 4) * edge_m, CAIRO_LINE_CAP_BUTT);
    else
        stroke_solid(sheet, width_m + edge_m, CAIRO_LINE_CAP_ROUND);
}

static void stroke_fill(const Sheet *sheet, Row link, Points course)
{
    const World *world = sheet->world;
    const Look *look = &looks[world->link.kind[link]];
    double width_m = drawn_m(sheet, link), dot_m = sheet->dot_m;
    Segment line = link_segment(world, link);
    bool measured = sheet_colours(sheet, TABLE_link);
    Colour colour = measured                          ? value_colour(sheet, link)
                    : sheet->values                   ? COLOUR_PAPER
                    : !look->casing                   ? look->fill
                    : link_is_restricted(world, link) ? colour_mix(look->fill, COLOUR_PRIVATE, 0.6)
                                                      : look->fill;
    if (!look->casing && world->link.bridge[link]) {
        sheet_ink(sheet, COLOUR_PAPER, opacity_of(sheet, look));
        stroke_solid(sheet, width_m + dot_m, CAIRO_LINE_CAP_BUTT);
        sheet_trace(sheet, course, false);
    }
    sheet_ink(sheet, colour_mix(colour, COLOUR_LAND, world->link.tunnel[link] ? 0.6 : 0),
              opacity_of(sheet, look));
    if (look->casing)
        stroke_solid(sheet, width_m, CAIRO_LINE_CAP_ROUND);
    else
        stroke_dashed(sheet, line, width_m, look->dash_dots * dot_m, look->gap_dots * dot_m);
    if (world->link.closed[link]) {
        sheet_trace(sheet, course, false);
        sheet_ink(sheet, COLOUR_BARRED, 1);
        stroke_dashed(sheet, line, most(width_m / 2, 1.5 * dot_m), 4 * dot_m, 3 * dot_m);
    }
}

/* The ways across a square are only where people walk, and are not seen. */
static bool lies_on_square(const World *world, Row link)
{
    return world->link.kind[link] == ROAD_PEDESTRIAN && link_is_on_ground(world, link) &&
           land_is(world, segment_at(link_segment(world, link), 0.5), AREA_SQUARE);
}

/* On each layer all the casings come first, then the fills from the least way to the greatest.
 * Railways lie over the roads on the ground. */
void draw_roads(const Sheet *sheet)
{
    const World *world = sheet->world;
    IdList ids = {0};
    Heap order = {0};
    grid_find(&world->link_grid, box_grow(sheet->view, LINK_REACH_M), &ids);
    FOR_EACH (id, &ids) {
        Row link = table_row(&world->link.rows, *id);
        RoadKind kind = world->link.kind[link];
        if (!way_is_shown(sheet, kind) || (!sheet->values && lies_on_square(world, link)))
            continue;
        int layer = link_is_on_ground(world, link) ? 0 : link_layer(world, link);
        uint64_t casing = (uint64_t)(layer + LAYER_MAX) * (ROAD_KINDS + 1);
        if (looks[kind].casing || world->link.bridge[link])
            heap_push(&order, casing, link);
        heap_push(&order, casing + ROAD_KINDS - kind, link);
    }
    PointList course = {0};
    bool railed = false;
    while (order.count) {
        HeapItem next = heap_pop(&order);
        if (!railed && (railed = next.key / (ROAD_KINDS + 1) > LAYER_MAX))
            draw_tracks(sheet, false);
        course.count = 0;
        link_course(world, next.value, &course);
        sheet_trace(sheet, points_of(&course), false);
        if (next.key % (ROAD_KINDS + 1) == 0)
            stroke_casing(sheet, next.value);
        else
            stroke_fill(sheet, next.value, points_of(&course));
    }
    if (!railed)
        draw_tracks(sheet, false);
    draw_tracks(sheet, true);
    draw_street_rails(sheet);
    vec_free(&course);
    vec_free(&order);
    vec_free(&ids);
}

void draw_way_sample(const Sheet *sheet, RoadKind kind, Point start, double length_dots)
{
    const Look *look = &looks[kind];
    Point ends[] = {start, {start.x + length_dots, start.y}};
    sheet_trace(sheet, (Points){ends, 2}, false);
    if (!look->casing) {
        sheet_ink(sheet, look->fill, 1);
        stroke_dashed(sheet, (Segment){ends[0], ends[1]}, look->least_dots + 0.5, look->dash_dots,
                      look->gap_dots);
        return;
    }
    sheet_ink(sheet, look->casing, 1);
    stroke_solid(sheet, 6, CAIRO_LINE_CAP_BUTT);
    sheet_trace(sheet, (Points){ends, 2}, false);
    sheet_ink(sheet, look->fill, 1);
    stroke_solid(sheet, 4, CAIRO_LINE_CAP_BUTT);
}

void draw_road_marks(const Sheet *sheet)
{
    const World *world = sheet->world;
    if (sheet->dot_m > MARKS_DOT_M)
        return;
    FOR_ROWS (node, &world->node) {
        if (!node_is_marked(world, node) ||
            !boxes_touch(sheet->view, box_around(node_point(world, node), LINK_REACH_M)))
            continue;
        Segment line = node_line_across(world, node);
        sheet_trace(sheet, (Points){(Point[]){line.a, line.b}, 2}, false);
        double stripe_m = most(0.6, sheet->dot_m);
        bool barrier = *node_obstacle(world, node);
        sheet_ink(sheet,
                  barrier                                        ? COLOUR_BARRED
                  : world->node.crossing[node] == CROSSING_ZEBRA ? COLOUR_INK
                                                                 : 0x1E9A62,
                  0.85);
        if (barrier)
            stroke_solid(sheet, 1.5 * stripe_m, CAIRO_LINE_CAP_ROUND);
        else
            stroke_dashed(sheet, line, 3.5, stripe_m, stripe_m);
    }
}

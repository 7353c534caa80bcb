#include "export/sheet.h"
#include "world/roads.h"
#include "world/shapes.h"

typedef struct {
    Colour fill, casing;
    double least_dots; /* However far out the view is. */
} Look;

static const Look looks[ROAD_KINDS] = {
    [ROAD_MOTORWAY] = {0xE9905F, 0xA85C36, 3.2},      [ROAD_TRUNK] = {0xF2AB6B, 0xB07238, 3},
    [ROAD_PRIMARY] = {0xF8CB7C, 0xB58D48, 2.6},       [ROAD_SECONDARY] = {0xFCEBAE, 0xB3A068, 2},
    [ROAD_TERTIARY] = {0xFFFFFF, 0x9E9A8C, 1.4},      [ROAD_STREET] = {0xFFFFFF, 0xB7B3A4, 0.6},
    [ROAD_LIVING_STREET] = {0xF7F5EE, 0xB7B3A4, 0.6},
};

typedef enum {
    UNDERGROUND,
    GROUND,
    OVERHEAD,
} Level;

static Level level_of(const World *world, Row link)
{
    return world->link.tunnel[link] ? UNDERGROUND : world->link.bridge[link] ? OVERHEAD : GROUND;
}

static void stroke_link(const Sheet *sheet, Row link, bool casing, PointList *course)
{
    const World *world = sheet->world;
    const Look *look = &looks[world->link.kind[link]];
    Level level = level_of(world, link);
    double width_m = most(link_width_m(world, link) * 0.8, look->least_dots * sheet->dot_m);
    Colour colour = casing ? look->casing : look->fill;
    if (sheet->values && casing)
        colour = looks[ROAD_STREET].casing;
    else if (sheet->values)
        colour =
            sheet->export->layer->table == TABLE_link ? value_colour(sheet, link) : COLOUR_PAPER;
    if (casing && level == OVERHEAD)
        colour = colour_mix(colour, COLOUR_INK, 0.75);
    if (casing)
        width_m += least(sheet->dot_m * 1.4, width_m * 0.7) * (level == OVERHEAD ? 2 : 1);

    course->count = 0;
    link_course(world, link, course);
    sheet_trace(sheet, points_of(course), false);
    sheet_ink(sheet, colour_mix(colour, COLOUR_LAND, level == UNDERGROUND ? 0.6 : 0), 1);
    cairo_set_line_width(sheet->cairo, width_m);
    cairo_set_line_cap(sheet->cairo,
                       casing && level == OVERHEAD ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo_stroke(sheet->cairo);
}

/* On each level all the casings come first, then the fills from the least road to the greatest. */
void draw_roads(const Sheet *sheet)
{
    const World *world = sheet->world;
    IdList ids = {0};
    Heap order = {0};
    grid_find(&world->link_grid, box_grow(sheet->view, LINK_REACH_M), &ids);
    FOR_EACH (id, &ids) {
        Row link = table_row(&world->link.rows, *id);
        uint64_t casing = (uint64_t)level_of(world, link) * (ROAD_KINDS + 1);
        heap_push(&order, casing, link);
        heap_push(&order, casing + ROAD_KINDS - world->link.kind[link], link);
    }
    PointList course = {0};
    while (order.count) {
        HeapItem next = heap_pop(&order);
        stroke_link(sheet, next.value, next.key % (ROAD_KINDS + 1) == 0, &course);
    }
    vec_free(&course);
    vec_free(&order);
    vec_free(&ids);
}

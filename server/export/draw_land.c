/* Areas and buildings. */
#include "base/luck.h"
#include "base/maths.h"
#include "export/sheet.h"
#include "world/land.h"

typedef struct {
    Colour fill, edge;
    double edge_dots;
} Cover;

static const Cover covers[AREA_KINDS] = {
    [AREA_FIELD] = {0xE6DFAF, 0xC3C796, 1.6},   [AREA_FOREST] = {0xA5C795, 0x93B885, 2},
    [AREA_PARK] = {0xC2DEA4, 0xAFD093, 2},      [AREA_WATER] = {0x93C5DC, 0x6FA6C2, 2},
    [AREA_ISLAND] = {COLOUR_LAND, 0x6FA6C2, 2}, [AREA_SQUARE] = {0xDDDAE4, 0xB4B0BE, 0},
    [AREA_CAR_PARK] = {0xC9CBD1, 0xA3A7B0, 0},
};

static void draw_trees(const Sheet *sheet, Points ring, double spacing_m)
{
    spacing_m = most(spacing_m, 9 * sheet->dot_m);
    Box box = ring_box(ring), view = sheet->view;
    int west = (int)floor(most(box.min.x, view.min.x) / spacing_m);
    int south = (int)floor(most(box.min.y, view.min.y) / spacing_m);
    for (int y = south; y * spacing_m < least(box.max.y, view.max.y); y++) {
        for (int x = west; x * spacing_m < least(box.max.x, view.max.x); x++) {
            Luck luck = luck_for(0, "trees", map_key((uint32_t)x, (uint32_t)y), 0);
            Point at = {(x + luck_share(&luck)) * spacing_m, 0};
            at.y = (y + luck_share(&luck)) * spacing_m;
            double radius_m =
                least(spacing_m * luck_between(&luck, 0.18, 0.34), most(6, 2.6 * sheet->dot_m));
            if (!ring_contains(ring, at))
                continue;
            cairo_new_sub_path(sheet->cairo);
            cairo_arc(sheet->cairo, at.x, at.y, radius_m, 0, 2 * PI);
        }
    }
    sheet_ink(sheet, 0x5F9560, sheet->values ? 0.15 : 0.36);
    cairo_fill(sheet->cairo);
}

static void fill_area(const Sheet *sheet, Row area)
{
    static const Colour crops[] = {0xE9E0AC, 0xDDE0AE, 0xEFE6BE, 0xD3DCA6, 0xE4D5A2, 0xE3E5BB};
    const World *world = sheet->world;
    AreaKind kind = world->area.kind[area];
    Colour colour = kind == AREA_FIELD
                        ? crops[luck_mix(world->area.rows.id[area]) % COUNT_OF(crops)]
                        : covers[kind].fill;
    sheet_trace(sheet, area_outline(world, area), true);
    sheet_ink(sheet, colour_mix(colour, COLOUR_LAND, sheet->values && kind != AREA_WATER ? 0.6 : 0),
              1);
    cairo_fill_preserve(sheet->cairo);
    /* Where two meet, what lies beneath would show through the smoothing. */
    cairo_set_line_width(sheet->cairo, kind == AREA_FIELD ? 0 : sheet->dot_m * 1.2);
    cairo_stroke(sheet->cairo);
}

/* All the edges of a kind go beneath its fills, so that areas that touch show no seam. */
void draw_areas(const Sheet *sheet)
{
    const World *world = sheet->world;
    IdList ids = {0};
    grid_find(&world->area_grid, sheet->view, &ids);
    for (AreaKind kind = 0; kind < AREA_KINDS; kind++) {
        VEC(Row) rows = {0};
        FOR_EACH (id, &ids) {
            Row row = table_row(&world->area.rows, *id);
            if (world->area.kind[row] == kind)
                vec_push(&rows, row);
        }
        sheet_ink(sheet, covers[kind].edge, sheet->values ? 0.5 : 1);
        cairo_set_line_width(sheet->cairo,
                             (covers[kind].edge_dots + (kind != AREA_FIELD)) * sheet->dot_m);
        FOR_EACH (row, &rows) {
            sheet_trace(sheet, area_outline(world, *row), true);
            cairo_stroke(sheet->cairo);
        }
        FOR_EACH (row, &rows)
            fill_area(sheet, *row);
        FOR_EACH (row, &rows) {
            if (kind == AREA_FOREST || kind == AREA_PARK)
                draw_trees(sheet, area_outline(world, *row), kind == AREA_PARK ? 24 : 14);
        }
        vec_free(&rows);
    }
    vec_free(&ids);
}

static void draw_shadow(const Sheet *sheet, Row building)
{
    double reach_m = 0.6 + 0.45 * least(sheet->world->building.floors[building], 12);
    cairo_save(sheet->cairo);
    cairo_translate(sheet->cairo, reach_m, -reach_m);
    sheet_trace(sheet, building_footprint(sheet->world, building), true);
    sheet_ink(sheet, COLOUR_INK, 0.22);
    cairo_fill(sheet->cairo);
    cairo_restore(sheet->cairo);
}

static void draw_roof(const Sheet *sheet, Row building)
{
    BuildingKind kind = sheet->world->building.kind[building];
    Points walls = building_footprint(sheet->world, building);
    Colour colour = building_colour(kind);
    if (sheet->values)
        colour =
            sheet_colours(sheet, TABLE_building) ? value_colour(sheet, building) : COLOUR_NO_VALUE;
    sheet_trace(sheet, walls, true);
    sheet_ink(sheet, colour, 1);
    cairo_fill_preserve(sheet->cairo);
    sheet_ink(sheet, colour_mix(colour, COLOUR_INK, sheet->dot_m < 3 ? 0.3 : 0), 1);
    cairo_set_line_width(sheet->cairo, 0.5 * sheet->dot_m);
    cairo_stroke(sheet->cairo);
    if (kind == BUILDING_PARK)
        draw_trees(sheet, walls, 10);
}

void draw_buildings(const Sheet *sheet)
{
    const BuildingTable *building = &sheet->world->building;
    IdList ids = {0};
    grid_find(&sheet->world->building_grid, sheet->view, &ids);
    FOR_EACH (id, &ids) {
        Row row = table_row(&building->rows, *id);
        if (sheet->dot_m < 3 && building->kind[row] != BUILDING_PARK && !building->part_of[row])
            draw_shadow(sheet, row);
    }
    FOR_EACH (id, &ids) {
        Row row = table_row(&building->rows, *id);
        if (!building->part_of[row])
            draw_roof(sheet, row);
    }
    vec_free(&ids);
}

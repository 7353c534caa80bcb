#include "export/sheet.h"
#include "world/level_crossings.h"
#include "world/roads.h"

#define SIDINGS_DOT_M 6.0
#define CROSSINGS_DOT_M 3.0

enum {
    COLOUR_RAIL = 0x55565C,
    COLOUR_STATION = 0x2B4C9B,
};

static void stroke(const Sheet *sheet, Segment line, Colour colour, double width_m, double dash_m)
{
    sheet_trace(sheet, (Points){(Point[]){line.a, line.b}, 2}, false);
    sheet_ink(sheet, colour, 1);
    if (dash_m > 0)
        stroke_dashed(sheet, line, width_m, dash_m, dash_m);
    else
        stroke_solid(sheet, width_m, CAIRO_LINE_CAP_BUTT);
}

/* A running line is dark with white dashes, and a siding or a tunnel is thin. */
static void draw_track(const Sheet *sheet, Row row, bool dashes)
{
    const TrackTable *track = &sheet->world->track;
    Segment line = track_segment(sheet->world, row);
    double dot_m = sheet->dot_m,
           width_m = most(0.6 * track_width_m(sheet->world, row), 2.8 * dot_m);
    bool tunnel = track->level[row] == TRACK_TUNNEL;
    if (track->level[row] == TRACK_STREET || (track->siding[row] && dot_m > SIDINGS_DOT_M))
        return;
    if (tunnel || track->siding[row]) {
        if (!dashes)
            stroke(sheet, line, colour_mix(COLOUR_RAIL, COLOUR_LAND, 0.3), (tunnel ? 2 : 1) * dot_m,
                   tunnel * 4 * dot_m);
    } else if (dashes) {
        stroke(sheet, line, COLOUR_PAPER, width_m - 1.5 * dot_m, 8 * dot_m);
    } else {
        stroke(sheet, line, track->level[row] == TRACK_BRIDGE ? COLOUR_INK : COLOUR_RAIL,
               width_m + (track->level[row] == TRACK_BRIDGE) * 2 * dot_m, 0);
    }
}

static void draw_spot(const Sheet *sheet, Point at, double radius_dots, Colour colour)
{
    cairo_new_path(sheet->cairo);
    cairo_arc(sheet->cairo, at.x, at.y, radius_dots * sheet->dot_m, 0, 2 * M_PI);
    sheet_ink(sheet, colour, 1);
    cairo_fill_preserve(sheet->cairo);
    sheet_ink(sheet, COLOUR_PAPER, 1);
    stroke_solid(sheet, 1.5 * sheet->dot_m, CAIRO_LINE_CAP_BUTT);
}

void draw_street_rails(const Sheet *sheet)
{
    const World *world = sheet->world;
    IdList ids = {0};
    grid_find(&world->link_grid, sheet->view, &ids);
    FOR_EACH (id, &ids) {
        Row link = table_row(&world->link.rows, *id);
        if (world->link.rails[link])
            stroke(sheet, link_segment(world, link), COLOUR_RAIL, 1.2 * sheet->dot_m, 0);
    }
    vec_free(&ids);
}

void draw_tracks(const Sheet *sheet, bool bridges)
{
    const World *world = sheet->world;
    IdList ids = {0};
    grid_find(&world->railway.grid, box_grow(sheet->view, 2 * TRACK_SIDE_M), &ids);
    for (int dashes = 0; dashes <= 1; dashes++) {
        FOR_EACH (id, &ids) {
            Row row = table_row(&world->track.rows, *id);
            if ((world->track.level[row] == TRACK_BRIDGE) == bridges)
                draw_track(sheet, row, dashes);
        }
    }
    vec_free(&ids);
}

void draw_stations(const Sheet *sheet)
{
    const World *world = sheet->world;
    FOR_ROWS (row, &world->level_crossing) {
        if (sheet->dot_m <= CROSSINGS_DOT_M)
            draw_spot(sheet, level_crossing_point(world, row), 3.5, COLOUR_BARRED);
    }
    FOR_ROWS (row, &world->station)
        draw_spot(sheet, station_point(world, row), 6, COLOUR_STATION);
}

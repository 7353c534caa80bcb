/* The names of places, the most prominent first, wherever they are clear of one another. */
#include "export/sheet.h"
#include "world/place_names.h"
#include "world/tracks.h"

/* A prominence is the width of a view of so many dots. */
#define STATION_PROMINENCE_M 30000.0
#define VIEW_DOTS 1100.0
#define GAP_DOTS 6.0

enum {
    NAMES_MAX = 150,
    NAME_BYTES = 48,
};

static const Font name_font = {"sans-serif", 11, CAIRO_FONT_WEIGHT_NORMAL};

static int most_prominent_first(const void *a, const void *b)
{
    const PlaceName *first = a, *second = b;
    return first->prominence_m != second->prominence_m
               ? COMPARE(second->prominence_m, first->prominence_m)
               : COMPARE(first->building, second->building);
}

/* Their names go just below their signs. */
static void add_stations(const Sheet *sheet, PlaceNames *places)
{
    const StationTable *station = &sheet->world->station;
    FOR_ROWS (row, station) {
        Point at = point_sub(station_point(sheet->world, row), (Point){0, 16 * sheet->dot_m});
        if (boxes_touch(sheet->view, box_around(at, 0)))
            vec_push(places, (PlaceName){station->rows.id[row],
                                         table_text(&station->rows, station->name[row]),
                                         BUILDING_STATION, at, STATION_PROMINENCE_M});
    }
}

static void write_name(const Sheet *sheet, Point start, const char *name)
{
    cairo_move_to(sheet->cairo, start.x, start.y);
    cairo_text_path(sheet->cairo, name);
    sheet_ink(sheet, COLOUR_PAPER, 0.85);
    cairo_set_line_width(sheet->cairo, 3);
    cairo_stroke(sheet->cairo);
    cairo_move_to(sheet->cairo, start.x, start.y);
    sheet_ink(sheet, COLOUR_INK, 1);
    cairo_show_text(sheet->cairo, name);
    cairo_new_path(sheet->cairo);
}

void draw_place_names(const Sheet *sheet)
{
    PlaceNames places = place_names_in(sheet->world, sheet->view);
    add_stations(sheet, &places);
    vec_sort(&places, most_prominent_first);
    VEC(Box) taken = {0};
    FOR_EACH (place, &places) {
        if (place->prominence_m < sheet->dot_m * VIEW_DOTS || taken.count == NAMES_MAX)
            break;
        char name[NAME_BYTES];
        text_clean(name, sizeof name, place->name);
        Point at = sheet_dots(sheet, place->at);
        Point half = {text_width(sheet, &name_font, name) / 2, name_font.size / 2};
        Box box = {point_sub(at, half), point_add(at, half)};
        bool fits = box.min.x > 0 && box.max.x < sheet->width_dots;
        FOR_EACH (other, &taken)
            fits = fits && !boxes_touch(box_grow(box, GAP_DOTS), *other);
        if (!fits)
            continue;
        vec_push(&taken, box);
        write_name(sheet, (Point){box.min.x, at.y + 4}, name);
    }
    vec_free(&taken);
    vec_free(&places);
}

#include "base/maths.h"
#include "export/sheet.h"
#include "world/great_works.h"
#include "world/roads.h"
#include <ctype.h>
#include <stdio.h>

#define MARGIN 24.0
#define PADDING 16.0
#define LINE 21.0
#define SCALE_MAX_DOTS 200.0

static const Font title_font = {"serif", 32, CAIRO_FONT_WEIGHT_BOLD};
static const Font heading_font = {"sans-serif", 15, CAIRO_FONT_WEIGHT_BOLD};
static const Font plain_font = {"sans-serif", 13, CAIRO_FONT_WEIGHT_NORMAL};

/* `anchor` is the share of the text that lies left of x. */
static void write_text(const Sheet *sheet, const Font *font, double x, double y, double anchor,
                       const char *text)
{
    cairo_move_to(sheet->cairo, x - anchor * text_width(sheet, font, text), y);
    sheet_ink(sheet, COLOUR_INK, 1);
    cairo_show_text(sheet->cairo, text);
    cairo_new_path(sheet->cairo);
}

static void draw_card(const Sheet *sheet, double x, double y, double width, double height)
{
    const double radius = 7;
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(sheet->cairo, corner % 3 == 0 ? x + width - radius : x + radius,
                  corner < 2 ? y + height - radius : y + radius, radius, corner * PI / 2,
                  (corner + 1) * PI / 2);
    cairo_close_path(sheet->cairo);
    sheet_ink(sheet, COLOUR_PAPER, 0.9);
    cairo_fill_preserve(sheet->cairo);
    sheet_ink(sheet, COLOUR_INK, 0.25);
    cairo_set_line_width(sheet->cairo, 1);
    cairo_stroke(sheet->cairo);
}

static void draw_patch(const Sheet *sheet, Colour colour, double x, double y, double width,
                       double height)
{
    sheet_ink(sheet, colour, 1);
    cairo_rectangle(sheet->cairo, x, y, width, height);
    cairo_fill(sheet->cairo);
}

/* A ringed mark and a name on each great work that is in view. */
static void draw_great_works(const Sheet *sheet)
{
    const World *world = sheet->world;
    FOR_ROWS (work, &world->great_work) {
        Row site = work_building(world, work);
        if (site == NO_ROW)
            continue;
        Point at = sheet_dots(sheet, building_point(world, site));
        double x = at.x, y = at.y;
        char name[48];
        snprintf(name, sizeof name, "%s%s", work_name(work),
                 work_is_open(world, work) ? "" : " (site)");
        name[0] = (char)toupper(name[0]);
        draw_card(sheet, x + 12, y - 11, text_width(sheet, &heading_font, name) + 16, 22);
        write_text(sheet, &heading_font, x + 20, y + 5.5, 0, name);
        cairo_arc(sheet->cairo, x, y, 7, 0, 2 * PI);
        sheet_ink(sheet, building_colour(work_building_kind(work)), 1);
        cairo_fill_preserve(sheet->cairo);
        sheet_ink(sheet, COLOUR_PAPER, 1);
        cairo_set_line_width(sheet->cairo, 2.5);
        cairo_stroke(sheet->cairo);
    }
}

static void draw_title(const Sheet *sheet)
{
    const World *world = sheet->world;
    char title[120], facts[80];
    text_clean(title, sizeof title, sheet->export->title);
    snprintf(facts, sizeof facts, "Day %u, %02u:%02u  ·  Population %u", world_day(world),
             world_minute(world) / 60, world_minute(world) % 60, world->person.rows.count);
    Font font = title_font;
    double room = sheet->width_dots - 2 * (MARGIN + PADDING);
    font.size *= room / most(text_width(sheet, &font, title), room);
    double width = most(text_width(sheet, &font, title), text_width(sheet, &plain_font, facts));
    draw_card(sheet, MARGIN, MARGIN, width + 2 * PADDING, 82);
    write_text(sheet, &font, MARGIN + PADDING, MARGIN + 42, 0, title);
    write_text(sheet, &plain_font, MARGIN + PADDING, MARGIN + 66, 0, facts);
}

static void write_key(const Sheet *sheet, double x, double top, const char *kind)
{
    char name[32];
    snprintf(name, sizeof name, "%s", kind);
    name[0] = (char)toupper(name[0]);
    write_text(sheet, &plain_font, x, top + 11.5, 0, name);
}

static void draw_uses(const Sheet *sheet)
{
    bool present[BUILDING_KINDS] = {0};
    int count = 0;
    FOR_ROWS (row, &sheet->world->building) {
        count += !present[sheet->world->building.kind[row]];
        present[sheet->world->building.kind[row]] = true;
    }
    if (!count)
        return;
    double height = count * LINE + 2 * PADDING - 8, y = sheet->height_dots - MARGIN - height;
    draw_card(sheet, MARGIN, y, 136, height);
    y += PADDING;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        if (!present[kind])
            continue;
        draw_patch(sheet, building_colour(kind), MARGIN + PADDING, y, 13, 13);
        write_key(sheet, MARGIN + PADDING + 21, y, enum_building_kind.values[kind]);
        y += LINE;
    }
}

/* The minor ways that the town has, at the top right. */
static void draw_ways_key(const Sheet *sheet)
{
    bool present[ROAD_KINDS] = {0};
    int count = 0;
    FOR_ROWS (row, &sheet->world->link) {
        RoadKind kind = sheet->world->link.kind[row];
        if (!present[kind] && !road_kind_is_public(kind) && way_is_shown(sheet, kind)) {
            present[kind] = true;
            count++;
        }
    }
    if (!count)
        return;
    double x = sheet->width_dots - MARGIN - 150, y = MARGIN + PADDING;
    draw_card(sheet, x, MARGIN, 150, count * LINE + 2 * PADDING - 8);
    for (RoadKind kind = 0; kind < ROAD_KINDS; kind++) {
        if (!present[kind])
            continue;
        draw_way_sample(sheet, kind, (Point){x + PADDING, y + 6.5}, 28);
        write_key(sheet, x + PADDING + 38, y, enum_road_kind.values[kind]);
        y += LINE;
    }
}

static void draw_layer_key(const Sheet *sheet, const Measure *layer)
{
    const int width = 220;
    double x = MARGIN + PADDING, y = sheet->height_dots - MARGIN - 104;
    draw_card(sheet, MARGIN, y, width + 2 * PADDING, 104);
    write_text(sheet, &heading_font, x, y + 26, 0, layer->title);
    write_text(sheet, &plain_font, x, y + 45, 0, layer->unit);
    for (int i = 0; i < width; i += 4)
        draw_patch(sheet, layer_colour(layer, i / (width - 4.0)), x + i, y + 55, width - i, 14);
    for (int half = 0; half <= 2; half++) {
        char label[32];
        snprintf(label, sizeof label, "%g",
                 half == 1 ? measure_middle(layer)
                 : half    ? layer->high
                           : layer->low);
        write_text(sheet, &plain_font, x + width * half / 2.0, y + 88, half / 2.0, label);
    }
}

static void draw_changes_key(const Sheet *sheet)
{
    const double shares[] = {1, 0.25, -0.25, -1}, height = 154;
    double greatest = greatest_change(sheet);
    double x = MARGIN + PADDING, y = sheet->height_dots - MARGIN - height;
    draw_card(sheet, MARGIN, y, 220 + 2 * PADDING, height);
    write_text(sheet, &heading_font, x, y + 26, 0, "Motor vehicles a day");
    write_text(sheet, &plain_font, x, y + 45, 0,
               greatest > 0 ? "Changes beyond their interval" : "No change is clear");
    for (size_t i = 0; i < COUNT_OF(shares) && greatest > 0; i++) {
        char label[32];
        snprintf(label, sizeof label, "%+.0f", shares[i] * greatest);
        double line = y + 66 + 22 * (double)i;
        cairo_new_path(sheet->cairo);
        sheet_trace(sheet, (Points){(Point[]){{x + 7, line}, {x + 50, line}}, 2}, false);
        stroke_change(sheet, shares[i], 1);
        write_key(sheet, x + 70, line - 6.5, label);
    }
}

static void draw_scale_and_credit(const Sheet *sheet)
{
    double most_m = SCALE_MAX_DOTS * sheet->dot_m, length_m = pow(10, floor(log10(most_m)));
    length_m *= length_m * 5 <= most_m ? 5 : length_m * 2 <= most_m ? 2 : 1;
    char label[32], credit[160];
    snprintf(label, sizeof label, length_m < 1000 ? "%g m" : "%g km",
             length_m < 1000 ? length_m : length_m / 1000);
    text_clean(credit, sizeof credit,
               table_text(&sheet->world->world.rows, sheet->world->world.credit[0]));

    double bar = length_m / sheet->dot_m, label_width = text_width(sheet, &plain_font, label) + 10;
    double width = most(bar + label_width, text_width(sheet, &plain_font, credit));
    double height = 36 + (*credit ? LINE : 0);
    double x = sheet->width_dots - MARGIN - PADDING - width,
           y = sheet->height_dots - MARGIN - height;
    draw_card(sheet, x - PADDING, y, width + 2 * PADDING, height);
    draw_patch(sheet, COLOUR_INK, x, y + 15, bar, 6);
    draw_patch(sheet, COLOUR_PAPER, x + bar / 2, y + 16, bar / 2 - 1, 4);
    write_text(sheet, &plain_font, x + bar + 10, y + 23, 0, label);
    write_text(sheet, &plain_font, x, y + 23 + LINE, 0, credit);
}

void draw_furniture(const Sheet *sheet)
{
    draw_great_works(sheet);
    draw_title(sheet);
    if (sheet->export->layer) {
        draw_layer_key(sheet, sheet->export->layer);
    } else if (sheet->export->changes) {
        draw_changes_key(sheet);
    } else {
        draw_uses(sheet);
        draw_ways_key(sheet);
    }
    draw_scale_and_credit(sheet);
}

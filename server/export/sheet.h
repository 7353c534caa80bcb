/* server/export/sheet.h
 *
 * A picture while it is drawn. The map is drawn in metres, north up. Its furniture is drawn in
 * dots, which are pixels on a sheet of the default size and grow with it.
 */
#pragma once
#include "export/export.h"
#include <cairo.h>

typedef uint32_t Colour; /* 0xRRGGBB */

enum {
    COLOUR_LAND = 0xECEBDB,
    COLOUR_INK = 0x1F2D38,
    COLOUR_PAPER = 0xFFFFFF,
    COLOUR_BARRED = 0xD0302A,
    COLOUR_NO_VALUE = 0xD3D1C8,
    COLOUR_MORE = 0xC8361F,
    COLOUR_FEWER = 0x2166AC,
};

typedef struct {
    cairo_t *cairo;
    const World *world;
    const Export *export;
    const double *values; /* The layer's or the changes, or NULL. */
    Box view;
    double dot_m;
    double width_dots, height_dots;
} Sheet;

typedef struct {
    const char *family;
    double size;
    cairo_font_weight_t weight;
} Font;

void draw_areas(const Sheet *sheet);
void draw_roads(const Sheet *sheet);
/* These two are part of that. */
void draw_tracks(const Sheet *sheet, bool bridges);
void draw_street_rails(const Sheet *sheet);
/* And level crossings. */
void draw_stations(const Sheet *sheet);
void draw_buildings(const Sheet *sheet);
/* Crossings and barriers, where the scale lets them be seen. */
void draw_road_marks(const Sheet *sheet);
void draw_changes(const Sheet *sheet);
/* The rest are drawn in dots. */
void draw_place_names(const Sheet *sheet);
void draw_way_sample(const Sheet *sheet, RoadKind kind, Point start, double length_dots);
/* The title, legend, scale and credit. */
void draw_furniture(const Sheet *sheet);

double greatest_change(const Sheet *sheet);
/* Strokes the path for a change that is this share of the greatest. `dot` is a dot's size. */
void stroke_change(const Sheet *sheet, double share, double dot);

static inline bool sheet_colours(const Sheet *sheet, TableId table)
{
    return sheet->export->layer && sheet->export->layer->table == table;
}

/* Whether ways of this class have yet to fade away at the sheet's scale. */
bool way_is_shown(const Sheet *sheet, RoadKind kind);
Colour building_colour(BuildingKind kind);
/* 0 gives the low end of the layer's scale, and 1 the high. */
Colour layer_colour(const Measure *layer, double share);
/* For a row of the layer's table. */
Colour value_colour(const Sheet *sheet, Row row);
Colour colour_mix(Colour from, Colour to, double share);

void sheet_ink(const Sheet *sheet, Colour colour, double opacity);
/* Adds a line to the path. */
void sheet_trace(const Sheet *sheet, Points line, bool closed);
/* These stroke the path. `line` is its chord. */
void stroke_dashed(const Sheet *sheet, Segment line, double width, double dash, double gap);
void stroke_solid(const Sheet *sheet, double width, cairo_line_cap_t cap);
/* Leaves the font selected. */
double text_width(const Sheet *sheet, const Font *font, const char *text);

static inline Point sheet_dots(const Sheet *sheet, Point at)
{
    return (Point){(at.x - sheet->view.min.x) / sheet->dot_m,
                   (sheet->view.max.y - at.y) / sheet->dot_m};
}

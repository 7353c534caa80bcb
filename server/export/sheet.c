#include "export/sheet.h"

Colour building_colour(BuildingKind kind)
{
    static const Colour colours[BUILDING_KINDS] = {
        [BUILDING_HOUSE] = 0xE3A483,      [BUILDING_APARTMENTS] = 0xC47A62,
        [BUILDING_SHOP] = 0x45A8A2,       [BUILDING_OFFICE] = 0x648CCB,
        [BUILDING_INDUSTRY] = 0x958CAD,   [BUILDING_FARM] = 0x9C9348,
        [BUILDING_SCHOOL] = 0xEDBC45,     [BUILDING_CIVIC] = 0xBB7CAC,
        [BUILDING_SHED] = 0xC4BCAA,       [BUILDING_CLINIC] = 0xE0525A,
        [BUILDING_PORT] = 0x3F5F7D,       [BUILDING_PARK] = 0xA9D18E,
        [BUILDING_UNIVERSITY] = 0xB5852B, [BUILDING_HOSPITAL] = 0xC22F45,
        [BUILDING_HARBOUR] = 0x1F6FA8,    [BUILDING_DEPOT] = 0xD9722B,
        [BUILDING_STATION] = 0x8A3B2A,    [BUILDING_GATEWAY] = 0xE8B820,
    };
    return colours[kind];
}

Colour colour_mix(Colour from, Colour to, double share)
{
    Colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (Colour)lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share)
                 << shift;
    return mixed;
}

/* Both scales darken steadily, so they read without colour vision. */
Colour layer_colour(const Measure *layer, double share)
{
    static const Colour scales[2][4] = {{0xFBE38E, 0xF59B42, 0xD6402F, 0x6E1039},
                                        {0xEDEF9A, 0x6FC48F, 0x2389A8, 0x24327F}};
    const Colour *stops = scales[layer->high_is_good];
    double place = clamp(share, 0, 1) * 3;
    int stop = (int)least(place, 2);
    return colour_mix(stops[stop], stops[stop + 1], place - stop);
}

Colour value_colour(const Sheet *sheet, Row row)
{
    const Measure *layer = sheet->export->layer;
    double share = measure_share(layer, sheet->values[row]);
    return isnan(share) ? COLOUR_NO_VALUE : layer_colour(layer, share);
}

void sheet_ink(const Sheet *sheet, Colour colour, double opacity)
{
    cairo_set_source_rgba(sheet->cairo, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                          (colour & 255) / 255.0, opacity);
}

void sheet_trace(const Sheet *sheet, Points line, bool closed)
{
    cairo_new_sub_path(sheet->cairo);
    FOR_EACH (point, &line)
        cairo_line_to(sheet->cairo, point->x, point->y);
    if (closed)
        cairo_close_path(sheet->cairo);
}

double text_width(const Sheet *sheet, const Font *font, const char *text)
{
    cairo_text_extents_t extents;
    cairo_select_font_face(sheet->cairo, font->family, CAIRO_FONT_SLANT_NORMAL, font->weight);
    cairo_set_font_size(sheet->cairo, font->size);
    cairo_text_extents(sheet->cairo, text, &extents);
    return extents.x_advance;
}

/* Dashes are measured from the origin, so that they run on evenly from link to link. */
void stroke_dashed(const Sheet *sheet, Segment line, double width, double dash, double gap)
{
    double phase = fmod(point_dot(line.a, segment_direction(line)), dash + gap);
    cairo_set_dash(sheet->cairo, (double[]){dash, gap}, 2, phase + dash + gap);
    cairo_set_line_width(sheet->cairo, width);
    cairo_set_line_cap(sheet->cairo, CAIRO_LINE_CAP_BUTT);
    cairo_stroke(sheet->cairo);
    cairo_set_dash(sheet->cairo, NULL, 0, 0);
}

void stroke_solid(const Sheet *sheet, double width, cairo_line_cap_t cap)
{
    cairo_set_line_width(sheet->cairo, width);
    cairo_set_line_cap(sheet->cairo, cap);
    cairo_stroke(sheet->cairo);
}

/* Changes in traffic, as bands over the roads whose widths give their sizes. */
#include "export/sheet.h"
#include "world/shapes.h"

#define WIDEST_DOTS 14.0
#define THINNEST_DOTS 0.3

double greatest_change(const Sheet *sheet)
{
    double greatest = 0;
    FOR_ROWS (row, &sheet->world->link)
        greatest = most(greatest, fabs(sheet->export->changes[row]));
    return greatest;
}

void stroke_change(const Sheet *sheet, double share, double dot)
{
    sheet_ink(sheet, share > 0 ? COLOUR_MORE : COLOUR_FEWER, 1);
    cairo_set_line_width(sheet->cairo, most(fabs(share) * WIDEST_DOTS, THINNEST_DOTS) * dot);
    cairo_set_line_cap(sheet->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(sheet->cairo);
}

void draw_changes(const Sheet *sheet)
{
    double greatest = greatest_change(sheet);
    PointList course = {0};
    FOR_ROWS (row, &sheet->world->link) {
        if (sheet->export->changes[row] == 0)
            continue;
        course.count = 0;
        link_course(sheet->world, row, &course);
        sheet_trace(sheet, points_of(&course), false);
        stroke_change(sheet, sheet->export->changes[row] / greatest, sheet->dot_m);
    }
    vec_free(&course);
}

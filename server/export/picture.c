#include "export/formats.h"
#include "export/sheet.h"
#include <cairo-svg.h>
#include <fontconfig/fontconfig.h>

/* The side of a square with as many dots as any sheet. */
#define SHEET_DOTS 1385.0
#define OUTLIER_SHARE 0.004

static int compare_reals(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static void find_span(const World *world, const double *column, double *low, double *high)
{
    VEC(double) places = {0};
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] != BUILDING_FARM)
            vec_push(&places, column[row]);
    }
    vec_sort(&places, compare_reals);
    size_t outliers = (size_t)((double)places.count * OUTLIER_SHARE);
    if (places.count > 1) {
        *low = places.items[outliers];
        *high = places.items[places.count - 1 - outliers];
    }
    vec_free(&places);
}

Box export_town_frame(const World *world)
{
    Box box = world->link.rows.count ? world->graph.bounds : (Box){{0, 0}, {0, 0}};
    find_span(world, world->building.x_m, &box.min.x, &box.max.x);
    find_span(world, world->building.y_m, &box.min.y, &box.max.y);
    return box_grow(box, 170 + 0.06 * point_distance(box.min, box.max));
}

static void draw(const Export *export, const World *world, cairo_t *cairo)
{
    Point size = point_sub(export->frame.max, export->frame.min),
          centre = box_centre(export->frame);
    Point pixels = {export->width_px, export->height_px};
    double pixel_m = most(size.x / pixels.x, size.y / pixels.y);
    double dot_px = sqrt(pixels.x * pixels.y) / SHEET_DOTS;
    Point half = point_scale(pixels, pixel_m / 2);
    double *values = export->layer ? measure_take(export->layer, world, export->focus) : NULL;
    Sheet sheet = {.cairo = cairo,
                   .world = world,
                   .export = export,
                   .values = export->changes ? export->changes : values,
                   .view = {point_sub(centre, half), point_add(centre, half)},
                   .dot_m = dot_px * pixel_m,
                   .width_dots = pixels.x / dot_px,
                   .height_dots = pixels.y / dot_px};

    sheet_ink(&sheet, COLOUR_LAND, 1);
    cairo_paint(cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_scale(cairo, 1 / pixel_m, -1 / pixel_m);
    cairo_translate(cairo, -sheet.view.min.x, -sheet.view.max.y);
    draw_areas(&sheet);
    draw_roads(&sheet);
    draw_road_marks(&sheet);
    draw_buildings(&sheet);
    if (export->changes)
        draw_changes(&sheet);
    draw_stations(&sheet);

    cairo_identity_matrix(cairo);
    cairo_scale(cairo, dot_px, dot_px);
    if (!sheet.values)
        draw_place_names(&sheet);
    draw_furniture(&sheet);
    free(values);
}

static cairo_status_t write_bytes(void *out, const unsigned char *bytes, unsigned int size)
{
    return fwrite(bytes, 1, size, out) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

bool picture_write(const Export *export, const World *world, FILE *out, Error *error)
{
    cairo_surface_t *surface =
        export->format == EXPORT_SVG
            ? cairo_svg_surface_create_for_stream(write_bytes, out, export->width_px,
                                                  export->height_px)
            : cairo_image_surface_create(CAIRO_FORMAT_RGB24, export->width_px, export->height_px);
    if (export->format == EXPORT_SVG)
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    cairo_t *cairo = cairo_create(surface);
    draw(export, world, cairo);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    if (!status && export->format == EXPORT_PNG)
        status = cairo_surface_write_to_png_stream(surface, write_bytes, out);
    cairo_surface_finish(surface);
    if (!status)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return !status || error_set(error, "cannot draw the map: %s", cairo_status_to_string(status));
}

void export_finish(void)
{
    cairo_debug_reset_static_data();
    FcFini();
}

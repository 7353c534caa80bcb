#include "lab/report/chart.h"
#include "lab/report/html.h"
#include <math.h>

enum {
    WIDTH = 400,
    LEFT = 48,
    RIGHT = WIDTH - 16,
    TOP = 32,
    BOTTOM = 190,
    LEGEND_LINE = 16,
    INTERVAL_ROW = 32,
    DOTTED_POINTS_MAX = 12,
};

static const char *const colours[] = {"#1d4ed8", "#c2410c", "#15803d", "#7e22ce",
                                      "#0e7490", "#a16207", "#be185d", "#475569"};

/* Maps values to pixels. */
typedef struct {
    double low, high, from_px, to_px, step;
} Axis;

static void axis_include(Axis *axis, double low, double high)
{
    axis->low = fmin(axis->low, low);
    axis->high = fmax(axis->high, high);
}

/* Chooses a step of 1, 2 or 5 times a power of ten. */
static void axis_settle(Axis *axis, bool whole_steps)
{
    if (axis->low > axis->high)
        axis->low = axis->high = 0;
    if (axis->high - axis->low <= fabs(axis->high) * 1e-9) {
        double room = fmax(fabs(axis->high) * 0.1, 1);
        axis_include(axis, axis->low - room, axis->high + room);
    }
    double rough = (axis->high - axis->low) / 5, power = pow(10, floor(log10(rough)));
    axis->step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    if (whole_steps)
        axis_include(axis, floor(axis->low / axis->step) * axis->step,
                     ceil(axis->high / axis->step) * axis->step);
}

static double axis_px(const Axis *axis, double value)
{
    return axis->from_px +
           (value - axis->low) / (axis->high - axis->low) * (axis->to_px - axis->from_px);
}

/* `from` and `to` are the ends of the grid's lines. */
static void draw_axis(Text *svg, const Axis *axis, bool upright, int from, int to)
{
    double first = ceil(axis->low / axis->step - 1e-6), largest = fmax(-axis->low, axis->high);
    double unit = largest >= 1e6 ? 1e6 : largest >= 1e4 ? 1e3 : 1;
    for (int i = 0; i < 12 && (first + i) * axis->step <= axis->high + axis->step * 1e-6; i++) {
        double value = (first + i) * axis->step + 0.0, px = axis_px(axis, value);
        const char *stroke = value == 0 ? "#9aa3ad" : "#e3e6ea";
        if (upright)
            text_append(
                svg, "<path d='M%d %.1fH%d' stroke='%s'/><text x='%d' y='%.1f' text-anchor='end'>",
                from, px, to, stroke, from - 5, px + 4);
        else
            text_append(svg,
                        "<path d='M%.1f %dV%d' stroke='%s'/><text x='%.1f' y='%d' "
                        "text-anchor='middle'>",
                        px, from, to, stroke, px, to + 14);
        text_append(svg, "%.6g%s</text>", value / unit,
                    value == 0 || unit == 1 ? "" : (unit == 1e3 ? "k" : "M"));
    }
}

static void begin(Text *svg, const char *title, int height)
{
    text_append(svg,
                "<svg xmlns='http://www.w3.org/2000/svg' role='img' viewBox='0 0 %d %d' "
                "font-family='sans-serif' font-size='11' fill='#59636e'>"
                "<rect width='100%%' height='100%%' fill='#fff'/>",
                WIDTH, height);
    report_append(svg,
                  "<title>%s</title>"
                  "<text x='2' y='16' font-size='14' font-weight='bold' fill='#1f2328'>%s</text>",
                  title, title);
}

static void draw_series(Text *svg, const Series *series, size_t index, const Axis *x, const Axis *y)
{
    const char *colour = colours[index % COUNT_OF(colours)];
    const ChartPoint *points = series->points.items;
    size_t count = series->points.count;
    bool banded = false;
    FOR_EACH (point, &series->points)
        banded |= point->low < point->high;
    if (banded) {
        text_append(svg, "<polygon fill='%s' fill-opacity='.16' points='", colour);
        for (size_t i = 0; i < 2 * count; i++) {
            const ChartPoint *point = &points[i < count ? i : 2 * count - 1 - i];
            text_append(svg, "%.1f,%.1f ", axis_px(x, point->x),
                        axis_px(y, i < count ? point->high : point->low));
        }
        text_append(svg, "'/>");
    }
    text_append(svg, "<polyline fill='none' stroke='%s' stroke-width='1.8'%s points='", colour,
                index % 2 ? " stroke-dasharray='5 2'" : "");
    FOR_EACH (point, &series->points)
        text_append(svg, "%.1f,%.1f ", axis_px(x, point->x), axis_px(y, point->y));
    text_append(svg, "'/>");
    for (size_t i = 0; i < count && count <= DOTTED_POINTS_MAX; i++)
        text_append(svg, "<circle cx='%.1f' cy='%.1f' r='2.2' fill='%s'/>", axis_px(x, points[i].x),
                    axis_px(y, points[i].y), colour);
    text_append(svg, "<text x='%d' y='%zu' fill='%s'>", LEFT, BOTTOM + 32 + index * LEGEND_LINE,
                colour);
    report_append(svg, "%s %s</text>", index % 2 ? "\u254D" : "\u2501", series->name);
}

void chart_lines(Text *svg, const char *title, const char *x_name, const Series *series,
                 size_t count)
{
    Axis x = {INFINITY, -INFINITY, LEFT, RIGHT, 0}, y = {INFINITY, -INFINITY, BOTTOM, TOP, 0};
    bool whole_x = true;
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (point, &series[i].points) {
            axis_include(&x, point->x, point->x);
            axis_include(&y, point->low, point->high);
            whole_x &= point->x == floor(point->x);
        }
    }
    axis_settle(&x, false);
    axis_settle(&y, true);
    x.step = fmax(x.step, whole_x);
    begin(svg, title, BOTTOM + 24 + (int)count * LEGEND_LINE);
    draw_axis(svg, &x, false, TOP, BOTTOM);
    draw_axis(svg, &y, true, LEFT, RIGHT);
    text_append(svg, "<text x='%d' y='%d' text-anchor='end'>", RIGHT, BOTTOM + 30);
    report_append(svg, "%s</text>", x_name);
    for (size_t i = 0; i < count; i++)
        draw_series(svg, &series[i], i, &x, &y);
    text_append(svg, "</svg>\n");
}

void chart_intervals(Text *svg, const char *title, const Series *series, size_t count)
{
    Axis x = {INFINITY, -INFINITY, 24, RIGHT, 0};
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (point, &series[i].points)
            axis_include(&x, point->low, point->high);
    }
    axis_settle(&x, true);
    int bottom = TOP + (int)count * INTERVAL_ROW;
    begin(svg, title, bottom + 20);
    draw_axis(svg, &x, false, TOP, bottom);
    for (size_t i = 0; i < count; i++) {
        const char *colour = colours[i % COUNT_OF(colours)];
        int y = TOP + (int)i * INTERVAL_ROW + 22;
        text_append(svg, "<text x='28' y='%d' fill='%s'>", y - 9, colour);
        report_append(svg, "%s</text>", series[i].name);
        if (series[i].points.count == 0)
            continue;
        ChartPoint point = series[i].points.items[0];
        text_append(svg,
                    "<path d='M%.1f %dH%.1f' stroke='%s' stroke-width='2'/>"
                    "<circle cx='%.1f' cy='%d' r='4' fill='%s'/>",
                    axis_px(&x, point.low), y, axis_px(&x, point.high), colour,
                    axis_px(&x, point.y), y, colour);
    }
    text_append(svg, "</svg>\n");
}

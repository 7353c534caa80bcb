#include "client/terminal/draw/chart.h"
#include <math.h>

/* Leaves a gap between sparklines that lie one above the other. */
#define SPARK_HEIGHT 0.7

enum {
    EIGHTHS = 8,
    SCALE_COLUMNS = 8,
};

typedef struct {
    double least, most;
} Range;

Series chart_read_series(const char *numbers)
{
    Series series = {0};
    char *end;
    for (const char *at = numbers; *at; at = end) {
        double value = strtod(at, &end);
        if (end == at)
            break;
        vec_push(&series, value);
    }
    return series;
}

wchar_t chart_block(double share)
{
    return L'▁' + (int)round(fmin(fmax(share, 0), 1) * (EIGHTHS - 1));
}

void chart_append_figure(Text *text, double value)
{
    double size = fabs(value);
    if (size >= 1e12 || size < 100)
        text_append(text, "%.3g", value);
    else if (size >= 1e6)
        text_append(text, "%.3g%c", value / (size >= 1e9 ? 1e9 : 1e6), size >= 1e9 ? 'G' : 'M');
    else
        text_append(text, "%.0f", value);
}

static Range range_of(const Series *series)
{
    Range range = {INFINITY, -INFINITY};
    FOR_EACH (value, series)
        range = (Range){fmin(range.least, *value), fmax(range.most, *value)};
    return range;
}

/* Where a column stands within the range; NaN in a gap. A level series is half way up, unless it is
 * at 0. */
static double share_at(const Series *series, Range range, int column, int columns)
{
    size_t first = series->count * (size_t)column / (size_t)columns;
    size_t end = series->count * ((size_t)column + 1) / (size_t)columns;
    end = end > first ? end : first + 1;
    double sum = 0, known = 0;
    for (size_t i = first; i < end; i++) {
        sum += isnan(series->items[i]) ? 0 : series->items[i];
        known += !isnan(series->items[i]);
    }
    if (known == 0)
        return NAN;
    if (range.most == range.least)
        return range.most ? 0.5 : 0;
    return (sum / known - range.least) / (range.most - range.least);
}

void chart_append_spark(Text *text, const Series *series, int columns)
{
    Range range = range_of(series);
    for (int column = 0; series->count && column < columns; column++)
        text_append(text, "%lc",
                    (wint_t)chart_block(SPARK_HEIGHT * share_at(series, range, column, columns)));
}

static void paint_scale_mark(Box box, int row, double value)
{
    Text text = {0};
    chart_append_figure(&text, value);
    text_append(&text, " ");
    Pen pen = {box.x, box.y + row, box.x + SCALE_COLUMNS};
    pen_print_right(&pen, STYLE(COLOUR_MUTED, COLOUR_LAND), text.items);
    vec_free(&text);
}

void chart_paint(const Series *series, const char *first, const char *last, Box box)
{
    int rows = box.height - 1, columns = box.width - SCALE_COLUMNS;
    if (!series->count || rows < 1 || columns < 1)
        return;
    Range range = range_of(series);
    for (int column = 0; column < columns; column++) {
        double share = share_at(series, range, column, columns);
        int height =
            isnan(share) ? 0 : 1 + (int)round(fmin(fmax(share, 0), 1) * (rows * EIGHTHS - 1));
        for (int row = rows - 1; height > 0; row--, height -= EIGHTHS)
            paint_glyph(box.x + SCALE_COLUMNS + column, box.y + row,
                        L'▁' + (height < EIGHTHS ? height : EIGHTHS) - 1,
                        STYLE(COLOUR_LINK, COLOUR_LAND));
    }
    if (range.most > range.least)
        paint_scale_mark(box, 0, range.most);
    if (range.most >= range.least)
        paint_scale_mark(box, range.most > range.least || !range.most ? rows - 1 : rows / 2,
                         range.least);
    Pen foot = box_pen(box, rows);
    foot.x += SCALE_COLUMNS;
    pen_print_right(&foot, STYLE(COLOUR_MUTED, COLOUR_LAND), last);
    pen_print(&foot, STYLE(COLOUR_MUTED, COLOUR_LAND), "%s", first);
}

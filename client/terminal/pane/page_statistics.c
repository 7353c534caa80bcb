/* A sparkline for each field of the `day` layer, the selected one large, and the age pyramid. */
#include "client/terminal/draw/chart.h"
#include "client/terminal/pane/pages.h"
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SPARK_COLUMNS = 13,
    AGE_COLUMNS = 4,
    FINE_PYRAMID_ROWS = 32, /* With fewer, a row has two bands. */
};

static bool is_money(const Field *field)
{
    return strstr(field->name, "_cents") != NULL;
}

static Series series_of(const Replica *replica, const Field *field)
{
    Series series = {0};
    ReplicaCursor rows = replica_rows(replica, LAYER_day);
    for (const char *row; (row = replica_next(&rows));) {
        const void *cell = row + field->offset;
        double value =
            field->type == FIELD_INT ? (double)*(const int64_t *)cell : *(const double *)cell;
        vec_push(&series, is_money(field) ? value / 100 : value);
    }
    return series;
}

static char *title_of(const Field *field)
{
    int size = (int)(strlen(field->name) - (is_money(field) ? strlen("_cents") : 0));
    char *title = text_format("%.*s", size, field->name);
    for (char *gap; (gap = strchr(title, '_'));)
        *gap = ' ';
    *title = (char)toupper((unsigned char)*title);
    return title;
}

/* An entry's id is its field's position, after the row's id at 0. */
void write_statistics(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    bool any = replica_first(&session->replica, LAYER_day) != NULL;
    sheet_title(sheet, "Statistics", any ? "" : "The first figures come at midnight");
    const Shape *shape = layer_shape(LAYER_day);
    for (size_t i = 1; any && i < shape->count; i++) {
        Series series = series_of(&session->replica, &shape->items[i]);
        char *title = title_of(&shape->items[i]);
        Text text = {0};
        chart_append_spark(&text, &series, SPARK_COLUMNS);
        text_append(&text, " %s", is_money(&shape->items[i]) ? "$" : "");
        chart_append_figure(&text, series.count ? series.items[series.count - 1] : 0);
        sheet_add(sheet, (Entry){.id = (int64_t)i, .label = title, .is_option = true}, "%s",
                  text.items);
        vec_free(&text);
        free(title);
        vec_free(&series);
    }
}

static void paint_series(const Replica *replica, const Field *field, Box box)
{
    const DayRow *day = replica_first(replica, LAYER_day);
    if (!day)
        return;
    Series series = series_of(replica, field);
    char *title = title_of(field), *first = text_format("day %" PRId64, day->id - 1),
         *last = text_format("day %" PRId64, day->id - 2 + (int64_t)series.count);
    Pen pen = box_pen(box, 0);
    pen_print(&pen, STYLE(COLOUR_ACCENT, COLOUR_LAND, .bold = true), " %s", title);
    chart_paint(&series, first, last, (Box){box.x, box.y + 1, box.width - 1, box.height - 1});
    free(title);
    free(first);
    free(last);
    vec_free(&series);
}

static void paint_wing(int x, int y, int direction, double columns, Colour ink)
{
    for (int halves = (int)ceil(columns * 2); halves > 0; halves -= 2, x += direction)
        paint_glyph(x, y, halves > 1 ? L'█' : direction > 0 ? L'▌' : L'▐', STYLE(ink, COLOUR_LAND));
}

/* Stands on the box's bottom edge, and returns its height. */
static int paint_pyramid(const Replica *replica, Box box)
{
    VEC(AgeBandRow) bands = {0};
    double most = 1;
    ReplicaCursor rows = replica_rows(replica, LAYER_age_band);
    for (const AgeBandRow *band; (band = replica_next(&rows));) {
        if (!bands.count || box.height >= FINE_PYRAMID_ROWS || band->id % 2)
            vec_push(&bands, (AgeBandRow){.from_years = band->from_years});
        AgeBandRow *sum = &bands.items[bands.count - 1];
        sum->female += band->female;
        sum->male += band->male;
        most = fmax(most, fmax((double)sum->female, (double)sum->male));
    }
    int wing = (box.width - AGE_COLUMNS) / 2 - 1, left = box.x + 1 + wing,
        y = box.y + box.height - 1;
    for (size_t i = 0; i < bands.count && y > box.y; i++, y--) {
        const AgeBandRow *band = &bands.items[i];
        pen_print(&(Pen){left, y, left + AGE_COLUMNS}, STYLE(COLOUR_MUTED, COLOUR_LAND),
                  " %2" PRId64, band->from_years);
        paint_wing(left - 1, y, -1, (double)band->female / most * wing, COLOUR_SITE);
        paint_wing(left + AGE_COLUMNS, y, 1, (double)band->male / most * wing, COLOUR_LINK);
    }
    Pen pen = {left - (int)strlen("Female"), y, box.x + box.width};
    pen_print(&pen, STYLE(COLOUR_ACCENT, COLOUR_LAND, .bold = true), "Female    Male");
    pen_print(&pen, STYLE(COLOUR_MUTED, COLOUR_LAND), " up to %.0f", most);
    vec_free(&bands);
    return box.y + box.height - y;
}

void statistics_paint(const Page *page, const Replica *replica, Box box)
{
    const Shape *shape = layer_shape(LAYER_day);
    bool chosen = page->selected > 0 && page->selected < (int64_t)shape->count;
    paint_fill(box, STYLE(COLOUR_TEXT, COLOUR_LAND));
    if (box.width < 20)
        return;
    box.height -= paint_pyramid(replica, box) + 1;
    if (box.height > 2)
        paint_series(replica, &shape->items[chosen ? page->selected : 1], box);
}

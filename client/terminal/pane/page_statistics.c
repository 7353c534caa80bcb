/* A sparkline for each field of the `day` or `epidemic` layer, the selected one large, and the age
 * pyramid. */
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

static int64_t disease_of(const Page *page)
{
    return page->address.target.id;
}

static Layer layer_of(const Page *page)
{
    return disease_of(page) ? LAYER_epidemic : LAYER_day;
}

/* The fields that are figures. Those before them say which row it is. */
static Shape figures_of(const Page *page)
{
    Shape shape = *layer_shape(layer_of(page));
    size_t start =
        disease_of(page) ? offsetof(EpidemicRow, incubating) : offsetof(DayRow, population);
    for (; shape.items->offset < start; shape.count--)
        shape.items++;
    return shape;
}

static const void *next_row(const Page *page, ReplicaCursor *rows)
{
    const void *row = replica_next(rows);
    while (row && disease_of(page) && ((const EpidemicRow *)row)->disease != disease_of(page))
        row = replica_next(rows);
    return row;
}

static Series series_of(const Page *page, const Replica *replica, const Field *field)
{
    Series series = {0};
    ReplicaCursor rows = replica_rows(replica, layer_of(page));
    for (const char *row; (row = next_row(page, &rows));) {
        double value = figure_in(row, field);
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

static void add_yearly_pages(Sheet *sheet, int64_t first_id)
{
    static const struct {
        PageKind kind;
        const char *title;
    } pages[] = {{PAGE_INCOMES, "Incomes, wealth and rents"},
                 {PAGE_TRADES, "Tiers and trades"},
                 {PAGE_SKILLS, "Skills"}};
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        sheet_add(sheet,
                  (Entry){.id = first_id + (int64_t)i,
                          .kind = ENTRY_TEXT,
                          .leads_to = {.kind = pages[i].kind}},
                  "%s", pages[i].title);
}

/* An entry's id is its field's position among the figures, from 1. */
void write_statistics(Sheet *sheet, const Page *page, const Session *session)
{
    bool any = replica_first(&session->replica, layer_of(page)) != NULL;
    sheet_title(sheet, disease_of(page) ? "The epidemic, hour by hour" : "Statistics",
                any ? "" : "The first figures come at midnight");
    Shape figures = figures_of(page);
    if (!disease_of(page))
        add_yearly_pages(sheet, (int64_t)figures.count + 1);
    for (size_t i = 0; any && i < figures.count; i++) {
        Series series = series_of(page, &session->replica, &figures.items[i]);
        char *title = title_of(&figures.items[i]);
        Text text = {0};
        chart_append_spark(&text, &series, SPARK_COLUMNS);
        text_append(&text, " %s", is_money(&figures.items[i]) ? "$" : "");
        chart_append_figure(&text, series.count ? series.items[series.count - 1] : 0);
        sheet_add(sheet, (Entry){.id = (int64_t)i + 1, .label = title, .is_option = true}, "%s",
                  text.items);
        vec_free(&text);
        free(title);
        vec_free(&series);
    }
}

static char *day_of(const Page *page, const void *row)
{
    return text_format("day %" PRId64, disease_of(page) ? ((const EpidemicRow *)row)->minute / 1440
                                                        : ((const DayRow *)row)->id - 1);
}

static void paint_series(const Page *page, const Replica *replica, const Field *field, Box box)
{
    ReplicaCursor rows = replica_rows(replica, layer_of(page));
    const void *first_row = next_row(page, &rows), *last_row = first_row;
    if (!first_row)
        return;
    for (const void *row; (row = next_row(page, &rows));)
        last_row = row;
    Series series = series_of(page, replica, field);
    char *title = title_of(field), *first = day_of(page, first_row), *last = day_of(page, last_row);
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
    Shape figures = figures_of(page);
    bool chosen = page->selected > 0 && page->selected <= (int64_t)figures.count;
    paint_fill(box, STYLE(COLOUR_TEXT, COLOUR_LAND));
    if (box.width < 20)
        return;
    if (!disease_of(page))
        box.height -= paint_pyramid(replica, box) + 1;
    if (box.height > 2)
        paint_series(page, replica, &figures.items[chosen ? page->selected - 1 : 0], box);
}

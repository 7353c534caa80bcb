/* The statistics that go by the year. Each page lists the subjects of one layer, and shows the
 * selected one's figures in place of the map. */
#include "client/terminal/draw/chart.h"
#include "client/terminal/draw/lines.h"
#include "client/terminal/pane/pages.h"
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SPARK_COLUMNS = 10,
    LABEL_COLUMNS = 18,
    VALUE_COLUMNS = 8,
    FIGURES_MAX = 16, /* An entry's id is this times its subject, and then its figure from 1. */
};

typedef enum {
    UNIT_PLAIN,
    UNIT_CENTS,
    UNIT_SHARE,
} Unit;

typedef struct {
    const char *field, *title;
    Unit unit;
} Figure;

typedef struct {
    Layer layer;
    const char *subject;         /* The field that says what a row is about. */
    Figure figures[FIGURES_MAX]; /* Up to one with no field. */
} YearlyLayer;

static const YearlyLayer yearly_layers[PAGE_KINDS] = {
    [PAGE_INCOMES] = {LAYER_distribution,
                      "kind",
                      {{"median_cents", "Median", UNIT_CENTS},
                       {"gini", "Gini", UNIT_PLAIN},
                       {"top_tenth_share", "Top tenth's share", UNIT_SHARE},
                       {"mean_cents", "Mean", UNIT_CENTS},
                       {"p10_cents", "10th percentile", UNIT_CENTS},
                       {"p25_cents", "25th percentile", UNIT_CENTS},
                       {"p75_cents", "75th percentile", UNIT_CENTS},
                       {"p90_cents", "90th percentile", UNIT_CENTS},
                       {"p99_cents", "99th percentile", UNIT_CENTS}}},
    [PAGE_TRADES] = {LAYER_trade_year,
                     "trade",
                     {{"staff", "Staff", UNIT_PLAIN},
                      {"vacancies", "Vacancies", UNIT_PLAIN},
                      {"skilled", "Qualified people", UNIT_PLAIN},
                      {"firms", "Firms", UNIT_PLAIN},
                      {"sites", "Sites", UNIT_PLAIN},
                      {"output", "Output in a day", UNIT_PLAIN},
                      {"level", "Staff's level", UNIT_PLAIN},
                      {"pay_cents", "Pay for a shift", UNIT_CENTS},
                      {"premium", "Scarcity premium", UNIT_SHARE}}},
    [PAGE_SKILLS] = {LAYER_skill_year,
                     "skill",
                     {{"worker_level", "Workers' level", UNIT_PLAIN},
                      {"level", "Everyone's level", UNIT_PLAIN},
                      {"workers", "Workers", UNIT_PLAIN},
                      {"pay_cents", "Pay for a shift", UNIT_CENTS}}},
};

static const YearlyLayer *yearly_of(const Page *page)
{
    return &yearly_layers[page->address.kind];
}

static const Field *field_named(const YearlyLayer *yearly, const char *name)
{
    const Field *field = layer_shape(yearly->layer)->items;
    while (strcmp(field->name, name) != 0)
        field++;
    return field;
}

static Series series_of(const YearlyLayer *yearly, const Replica *replica, int64_t subject,
                        Figure figure)
{
    const Field *key = field_named(yearly, yearly->subject),
                *field = field_named(yearly, figure.field);
    double scale = figure.unit == UNIT_CENTS ? 0.01 : figure.unit == UNIT_SHARE ? 100 : 1;
    Series series = {0};
    ReplicaCursor rows = replica_rows(replica, yearly->layer);
    for (const void *row; (row = replica_next(&rows));) {
        if (figure_in(row, key) == (double)subject)
            vec_push(&series, scale * figure_in(row, field));
    }
    return series;
}

/* A sparkline, and the last value. The caller frees it. */
static char *course_text(const Series *series, Unit unit, int columns)
{
    Text text = {0};
    chart_append_spark(&text, series, columns);
    text_append(&text, " %s", unit == UNIT_CENTS ? "$" : "");
    chart_append_figure(&text, series->count ? series->items[series->count - 1] : 0);
    text_append(&text, "%s", unit == UNIT_SHARE ? "%" : "");
    return text.items;
}

/* The caller frees it. */
static char *name_of(const Page *page, const Replica *replica, int64_t subject)
{
    static const char *const kinds[DISTRIBUTION_KINDS] = {
        "Adults' income in a year", "Households' wealth", "Rent for a place, a day"};
    const TradeRow *trade = replica_find(replica, LAYER_trade, subject);
    const SkillRow *skill = replica_find(replica, LAYER_skill, subject);
    PageKind kind = page->address.kind;
    char *name = text_format("%s", kind == PAGE_TRADES            ? (trade ? trade->name : "")
                                   : kind == PAGE_SKILLS          ? (skill ? skill->name : "")
                                   : subject < DISTRIBUTION_KINDS ? kinds[subject]
                                                                  : "");
    *name = (char)toupper((unsigned char)*name);
    return name;
}

/* With a NULL label, it has the subject's name. */
static void add_course(Sheet *sheet, const Page *page, const Replica *replica, int64_t subject,
                       int index, const char *label)
{
    Figure figure = yearly_of(page)->figures[index];
    Series series = series_of(yearly_of(page), replica, subject, figure);
    char *text = course_text(&series, figure.unit, SPARK_COLUMNS),
         *name = name_of(page, replica, subject);
    sheet_add(sheet,
              (Entry){.id = subject * FIGURES_MAX + index + 1,
                      .label = label ? label : name,
                      .is_option = true},
              "%s", text);
    free(text);
    free(name);
    vec_free(&series);
}

void write_incomes(Sheet *sheet, const Page *page, const Session *session)
{
    bool any = replica_first(&session->replica, LAYER_distribution) != NULL;
    sheet_title(sheet, "Incomes, wealth and rents", any ? "" : "There is no money here");
    for (int64_t kind = 0; any && kind < DISTRIBUTION_KINDS; kind++) {
        char *name = name_of(page, &session->replica, kind);
        sheet_heading(sheet, name);
        for (int index = 0; index < 3; index++)
            add_course(sheet, page, &session->replica, kind, index,
                       yearly_of(page)->figures[index].title);
        free(name);
    }
}

/* The lowest tier above this one that has a trade, or -1. */
static int64_t next_tier(const Replica *replica, int64_t tier)
{
    int64_t next = -1;
    ReplicaCursor rows = replica_rows(replica, LAYER_trade);
    for (const TradeRow *trade; (trade = replica_next(&rows));) {
        if (trade->tier > tier && (next < 0 || trade->tier < next))
            next = trade->tier;
    }
    return next;
}

void write_trades(Sheet *sheet, const Page *page, const Session *session)
{
    const Replica *replica = &session->replica;
    sheet_title(sheet, "Tiers and trades", "Staff, year by year");
    for (int64_t tier = -1; (tier = next_tier(replica, tier)) >= 0;) {
        char *heading = text_format("Tier %" PRId64, tier);
        sheet_heading(sheet, heading);
        free(heading);
        ReplicaCursor rows = replica_rows(replica, LAYER_trade);
        for (const TradeRow *trade; (trade = replica_next(&rows));) {
            if (trade->tier != tier)
                continue;
            add_course(sheet, page, replica, trade->id, 0, NULL);
            if (tier && *trade->hindrance)
                sheet_add(sheet, (Entry){.id = (trade->id + 1) * FIGURES_MAX, .kind = ENTRY_TEXT},
                          "%s", trade->hindrance);
        }
    }
}

void write_skills(Sheet *sheet, const Page *page, const Session *session)
{
    sheet_title(sheet, "Skills", "The level of those who use each");
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_skill);
    for (const SkillRow *skill; (skill = replica_next(&rows));)
        add_course(sheet, page, &session->replica, skill->id, 0, NULL);
}

/* Returns how many rows it took. */
static int paint_trade(const TradeRow *trade, Box box)
{
    Lines lines = {.width = box.width};
    Style plain = STYLE(COLOUR_TEXT, COLOUR_LAND);
    if (*trade->product)
        lines_add(&lines, plain, 0, "Makes %s.", trade->product);
    if (trade->least_level)
        lines_add(&lines, plain, 0, "Needs level %" PRId64 " in %s.", trade->least_level,
                  trade->skills);
    else
        lines_add(&lines, plain, 0, "Uses %s, at any level.", trade->skills);
    if (*trade->hindrance)
        lines_add(&lines, STYLE(COLOUR_BAD, COLOUR_LAND), 0, "%s.", trade->hindrance);
    int count = (int)lines.count;
    for (int row = 0; row < count && row < box.height; row++) {
        Pen pen = box_pen(box, row);
        pen_print(&pen, lines.items[row].style, "%s", lines.items[row].text);
    }
    lines_free(&lines);
    return count;
}

/* Leaves out sums of money that were never paid. Returns how many rows it took. */
static int paint_figures(const YearlyLayer *yearly, const Replica *replica, int64_t subject,
                         Box box)
{
    int row = 0, columns = (int)fmin(box.width - LABEL_COLUMNS - VALUE_COLUMNS, 60);
    for (const Figure *figure = yearly->figures; figure->field && row < box.height; figure++) {
        Series series = series_of(yearly, replica, subject, *figure);
        bool shown = figure->unit == UNIT_PLAIN;
        FOR_EACH (value, &series)
            shown |= *value != 0;
        if (shown) {
            char *text = course_text(&series, figure->unit, columns);
            Pen pen = box_pen(box, row++);
            pen_print(&pen, STYLE(COLOUR_MUTED, COLOUR_LAND), "%-*s", LABEL_COLUMNS, figure->title);
            pen_print(&pen, STYLE(COLOUR_LINK, COLOUR_LAND), "%s", text);
            free(text);
        }
        vec_free(&series);
    }
    return row;
}

static void paint_chart(const YearlyLayer *yearly, const Replica *replica, int64_t subject,
                        Figure figure, Box box)
{
    Series series = series_of(yearly, replica, subject, figure),
           years = series_of(yearly, replica, subject, (Figure){"year", "Year", UNIT_PLAIN});
    if (years.count) {
        char *first = text_format("year %.0f", years.items[0]),
             *last = text_format("year %.0f", years.items[years.count - 1]);
        Pen pen = box_pen(box, 0);
        pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_LAND, .bold = true), "%s", figure.title);
        chart_paint(&series, first, last, (Box){box.x, box.y + 1, box.width, box.height - 1});
        free(first);
        free(last);
    }
    vec_free(&series);
    vec_free(&years);
}

static Box below(Box box, int rows)
{
    return (Box){box.x, box.y + rows, box.width, box.height - rows};
}

void years_paint(const Page *page, const Replica *replica, Box box)
{
    const YearlyLayer *yearly = yearly_of(page);
    int64_t subject = page->selected / FIGURES_MAX, index = page->selected % FIGURES_MAX - 1;
    paint_fill(box, STYLE(COLOUR_TEXT, COLOUR_LAND));
    if (box.width < 20 || index < 0 || !yearly->figures[index].field ||
        !replica_first(replica, yearly->layer))
        return;
    box = (Box){box.x + 1, box.y, box.width - 2, box.height};
    char *name = name_of(page, replica, subject);
    Pen pen = box_pen(box, 0);
    pen_print(&pen, STYLE(COLOUR_ACCENT, COLOUR_LAND, .bold = true), "%s", name);
    free(name);
    box = below(box, 1);
    const TradeRow *trade = replica_find(replica, LAYER_trade, subject);
    if (page->address.kind == PAGE_TRADES && trade)
        box = below(box, paint_trade(trade, box));
    box = below(box, paint_figures(yearly, replica, subject, box) + 1);
    if (box.height > 3)
        paint_chart(yearly, replica, subject, yearly->figures[index], box);
}

int64_t years_first_entry(PageKind kind)
{
    return kind == PAGE_INCOMES ? 1 : FIGURES_MAX + 1;
}

Grid years_grid(const Page *page, const Replica *replica)
{
    const YearlyLayer *yearly = yearly_of(page);
    Grid grid = {.columns = json_pack("[ss]", "year", yearly->subject), .rows = json_array()};
    for (const Figure *figure = yearly->figures; figure->field; figure++)
        json_array_append_new(grid.columns, json_string(figure->field));
    ReplicaCursor rows = replica_rows(replica, yearly->layer);
    for (const void *source; (source = replica_next(&rows));) {
        char *name = name_of(page, replica,
                             (int64_t)figure_in(source, field_named(yearly, yearly->subject)));
        json_t *row = json_pack("[os]", grid_cell_of(source, field_named(yearly, "year")), name);
        for (const Figure *figure = yearly->figures; figure->field; figure++)
            json_array_append_new(row, grid_cell_of(source, field_named(yearly, figure->field)));
        json_array_append_new(grid.rows, row);
        free(name);
    }
    return grid;
}

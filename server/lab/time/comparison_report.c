/* A comparison as a page. */
#include "command/log.h"
#include "lab/report/chart.h"
#include "lab/report/html.h"
#include "lab/study/figures.h"
#include "lab/time/comparison.h"
#include "world/society.h"
#include <string.h>

enum {
    COMMANDS_SHOWN = 30
};

static void write_figures(Text *html, const Comparison *comparison)
{
    double figures[2][FIGURES];
    figures_take(comparison->towns[0], figures[0]);
    figures_take(comparison->towns[1], figures[1]);
    text_append(html, "<h2>Now</h2><div class=figures>");
    report_append(html, "<table><tr><th><th class=a>%s<th class=b>%s<th>Difference",
                  comparison->names[0], comparison->names[1]);
    for (Figure figure = 0; figure < FIGURES; figure++) {
        const FigureInfo *info = &figure_infos[figure];
        double difference = figures[1][figure] - figures[0][figure];
        text_append(html, "<tr><td>%s <small>%s</small><td>%.10g<td>%.10g<td>%+.10g", info->name,
                    info->unit, figures[0][figure], figures[1][figure],
                    round(difference * 10) / 10);
    }
    text_append(html, "</table></div>");
}

static bool is_same_command(LoggedCommand a, LoggedCommand b)
{
    return a.tick == b.tick && strcmp(a.command, b.command) == 0 && strcmp(a.args, b.args) == 0 &&
           strcmp(a.player, b.player) == 0;
}

/* Both logs are in order of tick. */
static void write_own_commands(Text *html, const Comparison *comparison, int side)
{
    const World *town = comparison->towns[side], *other = comparison->towns[!side];
    const CommandLogTable *log = &other->command_log;
    size_t count = 0;
    Row first = 0;
    FOR_ROWS (row, &town->command_log) {
        LoggedCommand command = command_logged(town, row);
        while (first < log->rows.end && log->tick[first] < command.tick)
            first++;
        bool shared = false;
        for (Row twin = first; !shared && twin < log->rows.end && log->tick[twin] == command.tick;
             twin++)
            shared = is_same_command(command, command_logged(other, twin));
        if (shared || ++count > COMMANDS_SHOWN)
            continue;
        if (count == 1)
            report_append(html, "<h2>Done only in %s</h2><ul>", comparison->names[side]);
        text_append(html, "<li>Tick %lld, ", (long long)command.tick);
        report_append(html, "%s: <code>%s %s</code>", command.player, command.command,
                      command.args);
    }
    if (count > COMMANDS_SHOWN)
        text_append(html, "<li>And %zu more.", count - COMMANDS_SHOWN);
    text_append(html, "%s", count ? "</ul>" : "");
}

/* Draws the two towns' series if they differ, or `always`, and frees their points. */
static void write_chart(Text *html, Series series[2], const char *title, const char *x_name,
                        const char *caption, bool always)
{
    bool shown = always;
    for (size_t at = 0; at < series[0].points.count && at < series[1].points.count; at++)
        shown |= series[0].points.items[at].y != series[1].points.items[at].y;
    if (shown) {
        text_append(html, "<figure>");
        chart_lines(html, title, x_name, series, 2);
        report_append(html, "<figcaption>%s</figcaption></figure>", caption);
    }
    vec_free(&series[0].points);
    vec_free(&series[1].points);
}

static void write_days(Text *html, const Comparison *comparison, const Column *column)
{
    bool cents = strstr(column->name, "_cents") != NULL;
    Series series[2] = {{.name = comparison->names[0]}, {.name = comparison->names[1]}};
    for (int side = 0; side < 2; side++) {
        const DailyTable *daily = &comparison->towns[side]->daily;
        FOR_ROWS (row, daily) {
            double value =
                (column->type == COLUMN_REAL ? table_get_real(&daily->rows, column, row)
                                             : (double)table_get_int(&daily->rows, column, row)) /
                (cents ? 100 : 1);
            vec_push(&series[side].points, (ChartPoint){daily->day[row], value, value, value});
        }
    }
    char *title = text_format("%.*s%s", (int)strlen(column->name) - (cents ? 6 : 0), column->name,
                              cents ? ", $" : "");
    for (char *gap; (gap = strchr(title, '_'));)
        *gap = ' ';
    write_chart(html, series, title, "day", column->help, strcmp(column->name, "population") == 0);
    free(title);
}

static void write_distribution(Text *html, const Comparison *comparison, DistributionKind kind,
                               bool gini)
{
    static const char *const captions[DISTRIBUTION_KINDS] = {"Of adults, in a year.",
                                                             "Of households, less their debts.",
                                                             "Of a place in a home, for a day."};
    Series series[2] = {{.name = comparison->names[0]}, {.name = comparison->names[1]}};
    for (int side = 0; side < 2; side++) {
        const DistributionYearTable *year = &comparison->towns[side]->distribution_year;
        FOR_ROWS (row, year) {
            double value = gini ? year->gini[row] : (double)year->median_cents[row] / 100;
            if (year->kind[row] == kind)
                vec_push(&series[side].points, (ChartPoint){year->year[row], value, value, value});
        }
    }
    char *title = text_format(gini ? "Gini of %s" : "median %s, $", enum_distribution.values[kind]);
    write_chart(html, series, title, "year", captions[kind], false);
    free(title);
}

static void write_charts(Text *html, const Comparison *comparison)
{
    if (comparison->towns[0]->daily.rows.count + comparison->towns[1]->daily.rows.count == 0)
        return;
    text_append(html, "<h2>Day by day</h2><p>The population, and each figure that differs.</p>"
                      "<div class=charts>");
    FOR_EACH (column, table_info(TABLE_daily)) {
        if ((column->type == COLUMN_INT || column->type == COLUMN_REAL) &&
            strcmp(column->name, "day") != 0 && strcmp(column->name, "tick") != 0)
            write_days(html, comparison, column);
    }
    for (DistributionKind kind = 0; kind < DISTRIBUTION_KINDS; kind++) {
        write_distribution(html, comparison, kind, false);
        write_distribution(html, comparison, kind, true);
    }
    text_append(html, "</div>");
}

static void write_tables(Text *html, const Comparison *comparison)
{
    report_append(
        html,
        "<h2>Tables</h2><table><tr><th>Table<th class=a>Rows only in %s<th class=b>Only in "
        "%s<th>Changed<th>In columns",
        comparison->names[0], comparison->names[1]);
    FOR_EACH (table, &comparison->tables)
        text_append(html, "<tr><td><code>%s</code><td>%u<td>%u<td>%u<td><small>%s</small>",
                    table->table->name, table->only[0], table->only[1], table->changed,
                    table->columns.items);
    text_append(html, "</table>");
}

void comparison_report(Text *html, const Comparison *comparison)
{
    char *title = text_format("%s and %s", comparison->names[0], comparison->names[1]);
    report_begin(html, title);
    free(title);
    text_append(html, "<p>");
    for (int side = 0; side < 2; side++) {
        report_append(html, "<b class=%s>%s</b>", side ? "b" : "a", comparison->names[side]);
        text_append(html, " is on day %u, at tick %lld. ", world_day(comparison->towns[side]),
                    (long long)world_tick(comparison->towns[side]));
    }
    if (comparison->parting_day >= 0)
        text_append(html, "Day %lld is the first that ended differently. ",
                    (long long)comparison->parting_day);
    if (comparison->tables.count == 0)
        text_append(html, "They are identical.</p>");
    else
        text_append(html, "Lives that differ: %zu.</p>", comparison->lives.count);
    write_own_commands(html, comparison, 0);
    write_own_commands(html, comparison, 1);
    write_figures(html, comparison);
    if (comparison->ahead)
        paired_runs_report(html, comparison->ahead, comparison->names);
    write_charts(html, comparison);
    comparison_report_lives(html, comparison);
    if (comparison->tables.count)
        write_tables(html, comparison);
    for (int side = 0; side < 2; side++) {
        const char *credit = text_of(comparison->towns[side], world, credit, 0);
        if (*credit) {
            report_append(html, "<p><small>Map data %s</small>", credit);
            break;
        }
    }
}

/* A comparison as a page. */
#include "command/log.h"
#include "lab/report/chart.h"
#include "lab/report/html.h"
#include "lab/time/comparison.h"
#include "lab/time/figures.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/society.h"
#include <string.h>

enum {
    LIVES_OF_EACH_KIND = 25,
    COMMANDS_SHOWN = 30,
    MAP_MARKS_MAX = 5000,
};

static void write_heads(Text *html, const Comparison *comparison, const char *first,
                        const char *last)
{
    report_append(html, "<table><tr><th>%s<th class=a>%s<th class=b>%s<th>%s", first,
                  comparison->names[0], comparison->names[1], last);
}

static void write_figures(Text *html, const Comparison *comparison)
{
    double figures[2][FIGURES];
    figures_take(comparison->towns[0], figures[0]);
    figures_take(comparison->towns[1], figures[1]);
    text_append(html, "<h2>Now</h2><div class=figures>");
    write_heads(html, comparison, "", "Difference");
    for (Figure figure = 0; figure < FIGURES; figure++) {
        const FigureInfo *info = &figure_infos[figure];
        double difference = figures[1][figure] - figures[0][figure];
        text_append(html, "<tr><td>%s <small>%s</small><td>%.10g<td>%.10g<td class=%s>%+.10g",
                    info->name, info->unit, figures[0][figure], figures[1][figure],
                    difference == 0                 ? "same"
                    : difference * info->better > 0 ? "better"
                                                    : "worse",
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

static void write_chart(Text *html, const Comparison *comparison, const Column *column)
{
    bool cents = strstr(column->name, "_cents") != NULL, differs = false;
    Series series[2] = {{.name = comparison->names[0]}, {.name = comparison->names[1]}};
    for (int side = 0; side < 2; side++) {
        const DailyTable *daily = &comparison->towns[side]->daily;
        FOR_ROWS (row, daily) {
            double value =
                (column->type == COLUMN_REAL ? table_get_real(&daily->rows, column, row)
                                             : (double)table_get_int(&daily->rows, column, row)) /
                (cents ? 100 : 1);
            size_t at = series[side].points.count;
            differs |= side && at < series[0].points.count && series[0].points.items[at].y != value;
            vec_push(&series[side].points, (ChartPoint){daily->day[row], value, value, value});
        }
    }
    if (differs || strcmp(column->name, "population") == 0) {
        char *title = text_format("%.*s%s", (int)strlen(column->name) - (cents ? 6 : 0),
                                  column->name, cents ? ", $" : "");
        for (char *gap; (gap = strchr(title, '_'));)
            *gap = ' ';
        text_append(html, "<figure>");
        chart_lines(html, title, "day", series, 2);
        report_append(html, "<figcaption>%s</figcaption></figure>", column->help);
        free(title);
    }
    vec_free(&series[0].points);
    vec_free(&series[1].points);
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
            write_chart(html, comparison, column);
    }
    text_append(html, "</div>");
}

static Point home_of(const Comparison *comparison, const Life *life)
{
    int side = life->rows[1] != NO_ROW;
    const World *town = comparison->towns[side];
    return building_point(town, find_of(town, building, town->person.home[life->rows[side]]));
}

static void write_map(Text *html, const Comparison *comparison)
{
    const World *town = comparison->towns[1];
    Point first = home_of(comparison, comparison->lives.items);
    Box box = {first, first};
    FOR_ROWS (row, &town->building)
        box = box_join(box, (Box){building_point(town, row), building_point(town, row)});
    box = box_grow(box, 60);
    double dot_m = most(box.max.x - box.min.x, box.max.y - box.min.y) / 180;
    text_append(html,
                "<figure><svg class=map role=img aria-label='Their homes' viewBox='%.0f %.0f %.0f "
                "%.0f'><path stroke='#c5c9ce' stroke-width='%.1f' stroke-linecap='round' d='",
                box.min.x, -box.max.y, box.max.x - box.min.x, box.max.y - box.min.y, dot_m * 0.8);
    FOR_ROWS (row, &town->link) {
        Point from = node_point(town, find_of(town, node, town->link.from_node[row]));
        Point to = node_point(town, find_of(town, node, town->link.to_node[row]));
        text_append(html, "M%.0f %.0fL%.0f %.0f", from.x, -from.y, to.x, -to.y);
    }
    text_append(html, "'/><g fill='#c2410c' fill-opacity='.45'>");
    for (size_t i = 0; i < comparison->lives.count && i < MAP_MARKS_MAX; i++) {
        Point home = home_of(comparison, &comparison->lives.items[i]);
        text_append(html, "<circle cx='%.0f' cy='%.0f' r='%.1f'/>", home.x, -home.y, dot_m);
    }
    text_append(html, "</g></svg><figcaption>Where they live.</figcaption></figure>");
}

/* Appends how someone who is in the other town left this one, if they did. */
static void describe_absence(Text *text, const World *town, const World *other, Row person)
{
    const DepartedTable *departed = &town->departed;
    FOR_ROWS (row, departed) {
        if (memcmp(departed->genome[row], other->person.genome[person], sizeof *departed->genome) ==
            0) {
            text_append(text, "%s on day %u, aged %u", enum_fate.values[departed->fate[row]],
                        departed->day[row], departed->age[row]);
            return;
        }
    }
    text_append(text, "never born, or never came");
}

static void write_life(Text *html, const Comparison *comparison, const Life *life)
{
    int present = life->rows[1] != NO_ROW;
    const World *known = comparison->towns[present];
    report_append(html, "<tr><td>%s", text_of(known, person, name, life->rows[present]));
    text_append(html, " <small>%u</small>", known->person.age[life->rows[present]]);
    for (int side = 0; side < 2; side++) {
        Text words = {0};
        for (Facet facet = 0; facet < FACETS; facet++) {
            if (!life_differs(life, facet))
                continue;
            text_append(&words, "%s", words.count ? "; " : "");
            if (life->rows[side] == NO_ROW)
                describe_absence(&words, comparison->towns[side], known, life->rows[present]);
            else
                life_describe(&words, comparison->towns[side], life->rows[side], facet);
        }
        report_append(html, "<td>%s", words.items);
        vec_free(&words);
    }
}

static void write_lives(Text *html, const Comparison *comparison)
{
    if (comparison->lives.count == 0)
        return;
    text_append(html, "<h2>Lives that went differently</h2>");
    write_map(html, comparison);
    const Life *life = comparison->lives.items, *end = life + comparison->lives.count;
    for (Facet facet = 0; facet < FACETS; facet++) {
        const Life *first = life;
        while (life < end && life_differs(life, facet))
            life++;
        if (life == first)
            continue;
        text_append(html, "<details%s><summary>%td %s%s</summary>",
                    facet <= FACET_SCHOOL ? " open" : "", life - first,
                    facet ? "whose greatest difference is in " : "in one town only",
                    facet ? facet_names[facet] : "");
        write_heads(html, comparison, "Who", "");
        for (const Life *each = first; each < life && each < first + LIVES_OF_EACH_KIND; each++)
            write_life(html, comparison, each);
        text_append(html, "</table>%s</details>",
                    life - first > LIVES_OF_EACH_KIND ? "<p><code>--json</code> lists the rest."
                                                      : "");
    }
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
    write_charts(html, comparison);
    write_lives(html, comparison);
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

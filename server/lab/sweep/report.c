/* A sweep's results, for people. */
#include "common/json_each.h"
#include "lab/report/chart.h"
#include "lab/report/html.h"
#include "lab/sweep/results.h"
#include "sql/tabulate.h"
#include "store/database.h"
#include <string.h>

enum {
    PLOTTED_POINTS_MAX = 24
};

/* To two figures of the margin, or else five of the mean. */
static json_t *interval_in_words(const json_t *mean, const json_t *margin, bool with_sign)
{
    double value = json_number_value(mean), reach = json_number_value(margin);
    if (!json_is_number(mean))
        return json_null();
    if (reach <= fabs(value) * 1e-9)
        return json_sprintf(with_sign ? "%+.6g" : "%.6g", value);
    int decimals = (int)clamp(1 - floor(log10(reach)), 0, 9);
    return json_sprintf(with_sign ? "%+.*f \u00B1 %.*f" : "%.*f \u00B1 %.*f", decimals, value,
                        decimals, reach);
}

json_t *results_in_words(const json_t *findings)
{
    enum {
        MEASURE,
        X,
        POINT,
        SEEDS,
        MEAN,
        MARGIN,
        DIFFERENCE,
        DIFFERENCE_MARGIN
    };
    json_t *rows = json_array();
    JSON_EACH (row, json_object_get(json_object_get(findings, "summary"), "rows")) {
        const char *name = json_text(json_array_get(row, MEASURE));
        const json_t *x = json_array_get(row, X);
        json_array_append_new(
            rows, json_pack("[oOOoo]",
                            json_is_number(x) ? json_sprintf("%s at %g", name, json_number_value(x))
                                              : json_string(name),
                            json_array_get(row, POINT), json_array_get(row, SEEDS),
                            interval_in_words(json_array_get(row, MEAN),
                                              json_array_get(row, MARGIN), false),
                            interval_in_words(json_array_get(row, DIFFERENCE),
                                              json_array_get(row, DIFFERENCE_MARGIN), true)));
    }
    return json_pack("{s[sssss] so}", "columns", "measure", "point", "seeds", "mean (95%)",
                     "against the first", "rows", rows);
}

static void write_table(Text *html, const json_t *table)
{
    text_append(html, "<div style='overflow-x:auto'><table><tr>");
    JSON_EACH (name, json_object_get(table, "columns"))
        report_append(html, "<th>%s", json_text(name));
    JSON_EACH (row, json_object_get(table, "rows")) {
        text_append(html, "<tr>");
        JSON_EACH (cell, row) {
            Text text = {0};
            tabulate_cell(&text, cell);
            report_append(html, "<td>%s", text.items);
            vec_free(&text);
        }
    }
    text_append(html, "</table></div>");
}

/* Appends nothing if the measure has no values. */
static bool draw_measure(Text *svg, sqlite3 *db, const char *measure, const char *x_name,
                         Error *error)
{
    sqlite3_stmt *select = database_prepare(
        db,
        "SELECT point, label, x, mean, ifnull(margin, 0) FROM summary JOIN point ON id = point"
        " WHERE measure = ? AND mean IS NOT NULL ORDER BY point, x",
        error);
    if (!select)
        return false;
    sqlite3_bind_text(select, 1, measure, -1, SQLITE_STATIC);
    Series series[PLOTTED_POINTS_MAX] = {0};
    size_t count = 0;
    bool has_x = false;
    for (int last = 0; sqlite3_step(select) == SQLITE_ROW; last = sqlite3_column_int(select, 0)) {
        bool is_new = count == 0 || sqlite3_column_int(select, 0) != last;
        if (is_new && count == PLOTTED_POINTS_MAX)
            break;
        if (is_new)
            series[count++].name = text_format("%s", (const char *)sqlite3_column_text(select, 1));
        has_x |= sqlite3_column_type(select, 2) != SQLITE_NULL;
        double mean = sqlite3_column_double(select, 3), margin = sqlite3_column_double(select, 4);
        vec_push(&series[count - 1].points, (ChartPoint){sqlite3_column_double(select, 2), mean,
                                                         mean - margin, mean + margin});
    }
    sqlite3_finalize(select);
    if (has_x)
        chart_lines(svg, measure, x_name, series, count);
    else if (count)
        chart_intervals(svg, measure, series, count);
    for (size_t i = 0; i < count; i++) {
        free((char *)series[i].name);
        vec_free(&series[i].points);
    }
    return true;
}

static bool plot(Text *html, sqlite3 *db, const char *measure, const char *x_name,
                 const char *plots, Error *error)
{
    Text svg = {0};
    text_append(&svg, REPORT_MARK "\n");
    size_t empty = svg.count;
    char *path = plots ? text_format("%s-%s.svg", plots, measure) : NULL;
    bool ok = draw_measure(&svg, db, measure, x_name, error);
    if (ok && svg.count > empty) {
        text_append(html, "<figure>%s</figure>", svg.items + empty);
        ok = !path || report_write(path, &svg, error);
    }
    free(path);
    vec_free(&svg);
    return ok;
}

static void write_source(Text *html, const char *title, const char *source)
{
    report_append(html, "<details><summary>%s</summary><pre>", title);
    char *copy = text_format("%s", source), *rest = copy;
    for (char *line; (line = strsep(&rest, "\n"));)
        report_append(html, "%s\n", line);
    free(copy);
    text_append(html, "</pre></details>");
}

bool results_report(const Results *results, const Sweep *sweep, const json_t *findings,
                    const char *path, const char *plots, Error *error)
{
    Text html = {0};
    const Entry *title = section_entry(sweep->head, "title");
    report_begin(&html, title ? title->value : sweep->ini.origin);
    text_append(&html, "<p>Means over the seeds, with 95%% confidence intervals. Differences are "
                       "taken seed by seed.");
    if (sweep->points.count > PLOTTED_POINTS_MAX)
        text_append(&html, " The plots show the first %d points.", PLOTTED_POINTS_MAX);
    text_append(&html, "</p><div class=charts>");
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->x_names.count; i++)
        ok = plot(&html, results->db, sweep->measures->entries.items[i].key,
                  sweep->x_names.items[i], plots, error);
    text_append(&html, "</div><h2>Summary</h2>");
    json_t *words = results_in_words(findings);
    write_table(&html, words);
    json_decref(words);

    const json_t *failures = json_object_get(findings, "failures");
    if (json_array_size(json_object_get(failures, "rows"))) {
        text_append(&html, "<h2>Runs that failed, and are left out</h2>");
        write_table(&html, failures);
    }
    write_source(&html, "The sweep's file", sweep->text);
    if (sweep->scenario.text)
        write_source(&html, "The scenario's file", sweep->scenario.text);
    ok = ok && report_write(path, &html, error);
    vec_free(&html);
    return ok;
}

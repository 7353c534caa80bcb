#include "cli/paired_options.h"
#include "common/file.h"
#include "lab/report/html.h"
#include "lab/study/figures.h"
#include "lab/time/comparison.h"
#include "run/town.h"
#include "sql/effect_table.h"
#include "sql/tabulate.h"
#include "world/hash.h"
#include "world/society.h"
#include <string.h>

static json_t *list_figures(const Comparison *comparison, Text *text)
{
    double a[FIGURES], b[FIGURES];
    figures_take(comparison->towns[0], a);
    figures_take(comparison->towns[1], b);
    json_t *figures = json_object(), *rows = json_array();
    for (Figure figure = 0; figure < FIGURES; figure++) {
        const FigureInfo *info = &figure_infos[figure];
        json_object_set_new(figures, info->name, json_pack("[ff]", a[figure], b[figure]));
        json_array_append_new(rows, json_pack("[ssfff]", info->name, info->unit, a[figure],
                                              b[figure], round((b[figure] - a[figure]) * 10) / 10));
    }
    json_t *table = json_pack("{s[sssss] so}", "columns", "", "", comparison->names[0],
                              comparison->names[1], "difference", "rows", rows);
    tabulate_text(text, table, FIGURES);
    json_decref(table);
    return figures;
}

static json_t *list_tables(const Comparison *comparison, Text *text)
{
    json_t *tables = json_array();
    FOR_EACH (table, &comparison->tables) {
        json_array_append_new(tables, json_pack("{ss sI sI sI ss}", "name", table->table->name,
                                                "only_a", (json_int_t)table->only[0], "only_b",
                                                (json_int_t)table->only[1], "changed",
                                                (json_int_t)table->changed, "columns",
                                                table->columns.items));
        text_append(text, "%s%s (%u)",
                    table == comparison->tables.items ? "Rows that differ: " : ", ",
                    table->table->name, table->only[0] + table->only[1] + table->changed);
    }
    text_append(text, "%s", comparison->tables.count ? ".\n" : "The towns are identical.\n");
    return tables;
}

static json_t *person_id(const World *town, Row row)
{
    return row == NO_ROW ? json_null() : json_integer(town->person.rows.id[row]);
}

static json_t *list_lives(const Comparison *comparison, Text *text)
{
    json_t *lives = json_array();
    size_t counts[FACETS] = {0};
    FOR_EACH (life, &comparison->lives) {
        json_t *facets = json_array();
        for (Facet facet = 0; facet < FACETS; facet++) {
            counts[facet] += life_differs(life, facet);
            if (life_differs(life, facet))
                json_array_append_new(facets, json_string(facet_names[facet]));
        }
        int side = life->rows[1] != NO_ROW;
        json_array_append_new(
            lives,
            json_pack("{so so so? so}", "a", person_id(comparison->towns[0], life->rows[0]), "b",
                      person_id(comparison->towns[1], life->rows[1]), "name",
                      json_string(text_of(comparison->towns[side], person, name, life->rows[side])),
                      "differs", facets));
    }
    text_append(text, "Lives that differ: %zu", comparison->lives.count);
    for (Facet facet = 0; facet < FACETS; facet++) {
        if (counts[facet])
            text_append(text, "; %zu in %s", counts[facet], facet_names[facet]);
    }
    text_append(text, ".\n");
    return lives;
}

static void report(const Call *call, const Comparison *comparison, const char *path)
{
    Text text = {0};
    json_t *result = json_pack("{sb}", "identical", comparison->tables.count == 0);
    for (int side = 0; side < 2; side++) {
        const World *town = comparison->towns[side];
        json_object_set_new(result, side ? "b" : "a",
                            json_pack("{sI ss}", "tick", (json_int_t)world_tick(town), "hash",
                                      world_hash(town).hex));
        text_append(&text, "%s: day %u, tick %lld, hash %s\n", comparison->names[side],
                    world_day(town), (long long)world_tick(town), world_hash(town).hex);
    }
    bool parted = comparison->parting_day >= 0;
    if (parted)
        text_append(&text, "Day %lld is the first that ended differently.\n",
                    (long long)comparison->parting_day);
    json_object_set_new(result, "parting_day",
                        parted ? json_integer(comparison->parting_day) : json_null());
    json_object_set_new(result, "figures", list_figures(comparison, &text));
    json_object_set_new(result, "people", list_lives(comparison, &text));
    json_object_set_new(result, "tables", list_tables(comparison, &text));
    if (comparison->ahead) {
        json_t *ahead = paired_runs_tabulate(comparison->ahead);
        text_append(&text, "\n");
        effect_table_text(&text, ahead, comparison->names[0], comparison->names[1]);
        json_object_set_new(result, "ahead", ahead);
    }
    char shown[4096];
    text_clean(shown, sizeof shown, path);
    json_object_set_new(result, "report", json_string(shown));
    cli_print(call, result, "%sWrote %s\n", text.items, shown);
    vec_free(&text);
}

static bool compare(const Call *call, Comparison comparison, const PairedOptions *paired,
                    const char *path, Error *error)
{
    TownCopy towns[2] = {0};
    bool ok = report_can_write(path, error) && paired_map_can_write(paired, error);
    for (int side = 0; ok && side < 2; side++) {
        ok = town_copy(&towns[side], call->operands.items[side], COPY_HISTORY, cli_progress(),
                       error);
        comparison.towns[side] = towns[side].world;
    }
    PairedRuns ahead = {0};
    if (ok && paired->runs > 0) {
        PairedPlan plan = {{towns[0].world, towns[1].world},
                           paired->days,
                           paired->runs,
                           INFINITY,
                           (int)paired->threads,
                           NO_ROW};
        ok = paired_runs_make(&ahead, &plan, cli_progress(), error) &&
             paired_map_write(paired, &ahead, error);
        comparison.ahead = &ahead;
    }
    Text html = {0};
    if (ok) {
        comparison_make(&comparison);
        comparison_report(&html, &comparison);
        ok = report_write(path, &html, error);
    }
    if (ok)
        report(call, &comparison, path);
    vec_free(&html);
    paired_runs_free(&ahead);
    comparison_free(&comparison);
    town_copy_free(&towns[0]);
    town_copy_free(&towns[1]);
    return ok;
}

static ExitStatus run(Call *call)
{
    const char *out = NULL;
    PairedOptions paired = {.days = 1};
    const Option options[] = {
        {"out", "FILE", "the report (default: A-vs-B.html, here)", OPTION_TEXT, .value = &out},
        {"days", "N", "how many midnights to run both ahead (default: 1)", OPTION_INT, &paired.days,
         1, 100000},
        paired_runs_option(&paired, 0),
        paired_map_option(&paired),
        paired_force_option(&paired),
        cli_threads_option(&paired.threads),
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    if (paired.map && paired.runs == 0)
        return cli_misuse(call, "--map needs runs to draw");
    char *stems[] = {path_stem(call->operands.items[0]), path_stem(call->operands.items[1])};
    char names[2][128];
    for (int side = 0; side < 2; side++)
        text_clean(names[side], sizeof names[side],
                   strcmp(stems[0], stems[1]) != 0 ? stems[side] : call->operands.items[side]);
    char *path = out ? text_format("%s", out) : text_format("%s-vs-%s.html", stems[0], stems[1]);
    Error error;
    bool ok = compare(call, (Comparison){.names = {names[0], names[1]}}, &paired, path, &error);
    free(path);
    free(stems[0]);
    free(stems[1]);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand compare_subcommand = {
    .name = "compare",
    .operands = "A B",
    .summary = "Say how two towns differ, and write a report with charts.",
    .details = "It also runs pairs of copies of the two ahead, and judges only what lies beyond "
               "their 95% interval. --runs 0 leaves that out.",
    .examples = EXAMPLES(
        {"Compare a town with a fork of it.", "borough compare town.db taxed.db --out taxes.html"}),
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};

/* Paired runs as part of a page. */
#include "common/json_each.h"
#include "export/formats.h"
#include "lab/report/html.h"
#include "lab/study/paired_runs.h"
#include "sql/effect_table.h"
#include <sodium.h>
#include <string.h>

static void write_row(Text *html, const json_t *row)
{
    const char *verdict = json_text(json_array_get(row, EFFECT_VERDICT));
    report_append(html, "<tr><td>%s <small>%s</small>",
                  json_text(json_array_get(row, EFFECT_MEASURE)),
                  json_text(json_array_get(row, EFFECT_UNIT)));
    text_append(html, "<td>%.10g<td>%.10g<td>%+.10g",
                json_number_value(json_array_get(row, EFFECT_WITHOUT)),
                json_number_value(json_array_get(row, EFFECT_WITH)),
                json_number_value(json_array_get(row, EFFECT_DIFFERENCE)));
    if (json_is_number(json_array_get(row, EFFECT_MARGIN)))
        text_append(html, " <small>± %.10g</small>",
                    json_number_value(json_array_get(row, EFFECT_MARGIN)));
    report_append(html, "<td class=%s>%s", verdict, verdict);
}

static void write_effects(Text *html, const json_t *table, const char *const names[2])
{
    const char *section = "";
    JSON_EACH (row, json_object_get(table, "rows")) {
        const char *next = json_text(json_array_get(row, EFFECT_SECTION));
        if (strcmp(next, section) != 0) {
            text_append(html, "%s", *section ? "</table></div>" : "");
            report_append(html,
                          "<h3>%s</h3><div class=figures><table><tr><th><th class=a>%s"
                          "<th class=b>%s<th>Difference<th>Verdict",
                          effect_section_title(next), names[0], names[1]);
        }
        section = next;
        write_row(html, row);
    }
    text_append(html, "</table></div>");
}

static void write_map(Text *html, const VolumeChanges *volumes)
{
    Export export = {.format = EXPORT_PNG};
    volume_changes_map(volumes, &export);
    char *png = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&png, &size);
    Error error = {"there is no memory for the map"};
    bool drawn = out && picture_write(&export, volumes->town, out, &error);
    if (out && fclose(out) == 0 && drawn) {
        size_t length = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
        char *encoded = memory_new(length, 1);
        text_append(html,
                    "<img alt='A map of the changes in traffic' src='data:image/png;base64,%s'>",
                    sodium_bin2base64(encoded, length, (unsigned char *)png, size,
                                      sodium_base64_VARIANT_ORIGINAL));
        free(encoded);
    } else {
        report_append(html, "<p>%s</p>", error.text);
    }
    free(png);
    free(export.changes);
    export_finish();
}

void paired_runs_report(Text *html, const PairedRuns *result, const char *const names[2])
{
    json_t *table = paired_runs_tabulate(result);
    Text heading = {0};
    effect_table_heading(&heading, table);
    report_append(html, "<h2>Run ahead</h2><p>%s</p>", heading.items);
    if (json_array_size(json_object_get(table, "volumes")))
        write_map(html, &result->volumes);
    write_effects(html, table, names);
    vec_free(&heading);
    json_decref(table);
}

#include "sql/effect_table.h"
#include "common/json_each.h"
#include "sql/tabulate.h"
#include <string.h>

const char *effect_section_title(const char *section)
{
    static const char *const titles[][2] = {{"town", "The town"},
                                            {"travel", "Travel"},
                                            {"district", "By district"},
                                            {"age", "By age"},
                                            {"income", "By income"}};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (strcmp(section, titles[i][0]) == 0)
            return titles[i][1];
    }
    return section;
}

void effect_table_heading(Text *text, const json_t *table)
{
    json_int_t days = json_int_at(table, "days"), runs = json_int_at(table, "runs");
    text_append(text, "After %lld day%s: ", days, days == 1 ? "" : "s");
    if (runs == 1)
        text_append(text, "one pair of runs, which gives no interval");
    else
        text_append(text, "means of %lld pairs of runs, ± their 95%% interval", runs);
    text_append(text, "%s.",
                json_is_true(json_object_get(table, "more")) ? "; there was no time for more" : "");
}

void effect_table_text(Text *text, const json_t *table, const char *without, const char *with)
{
    json_t *rows = json_array();
    const char *section = "";
    JSON_EACH (row, json_object_get(table, "rows")) {
        const char *next = json_text(json_array_get(row, EFFECT_SECTION));
        if (*section && strcmp(next, section) != 0) {
            json_array_append_new(rows, json_array());
            json_array_append_new(rows, json_pack("[s]", effect_section_title(next)));
        }
        section = next;
        json_t *shown = json_array();
        for (size_t column = 0; column <= EFFECT_DIFFERENCE; column++)
            json_array_append(shown, json_array_get(row, column));
        json_array_append(shown, json_array_get(row, EFFECT_MARGIN));
        json_array_append(shown, json_array_get(row, EFFECT_VERDICT));
        json_array_append_new(rows, shown);
    }
    json_t *shown = json_pack("{s[sssssss] so}", "columns", "measure", "unit", without, with,
                              "difference", "±", "verdict", "rows", rows);
    effect_table_heading(text, table);
    text_append(text, "\n");
    tabulate_text(text, shown, SIZE_MAX);
    json_decref(shown);
}

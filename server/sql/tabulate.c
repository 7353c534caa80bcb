#include "sql/tabulate.h"
#include "common/json_each.h"
#include <csv.h>
#include <stdio.h>
#include <string.h>

enum {
    SHOWN_BYTES = 120
};

typedef struct {
    char text[SHOWN_BYTES + 4];
    int width;
} Shown;

void tabulate_cell(Text *text, const json_t *cell)
{
    if (json_is_integer(cell))
        text_append(text, "%lld", json_integer_value(cell));
    else if (json_is_real(cell))
        text_append(text, "%.15g", json_real_value(cell));
    else
        text_append(text, "%s", json_text(cell));
}

static Shown show(const json_t *cell)
{
    Shown shown;
    if (json_is_integer(cell))
        snprintf(shown.text, SHOWN_BYTES, "%lld", json_integer_value(cell));
    else if (json_is_real(cell))
        snprintf(shown.text, SHOWN_BYTES, "%.10g", json_real_value(cell));
    else
        text_clean(shown.text, SHOWN_BYTES, json_text(cell));
    if (json_string_length(cell) >= SHOWN_BYTES)
        memcpy(shown.text + strlen(shown.text), "...", 4);
    shown.width = (int)text_length(shown.text, strlen(shown.text));
    return shown;
}

void tabulate_text(Text *text, const json_t *table, size_t rows_max)
{
    const json_t *names = json_object_get(table, "columns"), *rows = json_object_get(table, "rows");
    size_t count = json_array_size(rows), shown = count < rows_max ? count : rows_max;
    struct {
        int width;
        bool numbers;
    } *columns = memory_new(json_array_size(names), sizeof *columns);
    for (size_t line = 0; line <= shown; line++) {
        JSON_EACH (cell, line ? json_array_get(rows, line - 1) : names) {
            int width = show(cell).width;
            if (width > columns[cell_index].width)
                columns[cell_index].width = width;
            columns[cell_index].numbers |= json_is_number(cell);
        }
    }
    for (size_t line = 0; line <= shown; line++) {
        int owed = 0; /* Spaces, written only if something follows them. */
        JSON_EACH (cell, line ? json_array_get(rows, line - 1) : names) {
            Shown each = show(cell);
            int spare = columns[cell_index].width - each.width;
            owed += columns[cell_index].numbers ? spare : 0;
            if (each.width) {
                text_append(text, "%*s%s", owed, "", each.text);
                owed = 0;
            }
            owed += 2 + (columns[cell_index].numbers ? 0 : spare);
        }
        text_append(text, "\n");
    }
    if (shown < count)
        text_append(text, "(%zu of %zu%s rows)\n", shown, count,
                    json_is_true(json_object_get(table, "more")) ? " or more" : "");
    free(columns);
}

void tabulate_csv_text(Text *text, const char *words)
{
    Text plain = {0};
    char first = words[strspn(words, " ")];
    text_append(&plain, "%s%s", first && strchr("=+-@\t\r\n", first) ? "'" : "", words);
    size_t size = csv_write(NULL, 0, plain.items, plain.count);
    vec_reserve(text, text->count + size + 1);
    text->count += csv_write(text->items + text->count, size, plain.items, plain.count);
    vec_free(&plain);
}

static void write_csv_row(Text *text, const json_t *row)
{
    JSON_EACH (cell, row) {
        text_append(text, "%s", cell_index ? "," : "");
        if (json_is_string(cell))
            tabulate_csv_text(text, json_text(cell));
        else
            tabulate_cell(text, cell);
    }
    text_append(text, "\n");
}

void tabulate_csv(Text *text, const json_t *table)
{
    write_csv_row(text, json_object_get(table, "columns"));
    JSON_EACH (row, json_object_get(table, "rows"))
        write_csv_row(text, row);
}

void tabulate_examples(Text *text, const json_t *table)
{
    JSON_EACH (row, json_object_get(table, "rows"))
        text_append(text, "%s-- %s\n%s\n", row_index ? "\n" : "", json_text(json_array_get(row, 0)),
                    json_text(json_array_get(row, 1)));
}

/* schema/sheet.h
 *
 * Reads a CSV file as people save them: columns found by name, in any order and letter case;
 * commas, semicolons or tabs; a title above the header; empty rows; decimal commas.
 */
#pragma once
#include "common/error.h"
#include <stdio.h>

enum {
    SHEET_COLUMNS_MAX = 14
};

/* `cells` has the trimmed text of each named column, which may be changed; empty if it is absent.
 */
typedef bool SheetRow(void *context, char **cells, Error *error);

typedef struct {
    const char *columns[SHEET_COLUMNS_MAX + 1]; /* Ends with NULL. */
    size_t required;                            /* So many of them, from the first. */
    size_t numbers; /* Likewise. Their cells are rewritten as C reads numbers. */
    SheetRow *take;
    void *context;
    /* For a file of several forms, in place of `required`: whether a row with these of the columns
     * is the header. It clears those that are to be passed over. `wanted` says so in words. */
    bool (*is_header)(void *context, bool *present);
    const char *wanted;
    bool has_percents; /* A number may end in a per cent sign, which is dropped. */
} Sheet;

/* The error names the file and the line. Without `numbers`, each row is taken as it is read, so the
 * file may be of any size. */
bool sheet_read(const Sheet *sheet, const char *path, Error *error);
/* Likewise from a stream, which is left open, and which errors call `name`. While a row is taken,
 * `line` is its line. */
bool sheet_read_stream(const Sheet *sheet, FILE *file, const char *name, size_t *line,
                       Error *error);
/* Whether a cell has that name, or a word for it, as a heading would. It may change the cell. */
bool sheet_is_called(char *cell, const char *name);

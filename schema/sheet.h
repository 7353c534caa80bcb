/* schema/sheet.h
 *
 * Reads a CSV file as people save them: columns found by name, in any order and letter case;
 * commas, semicolons or tabs; a title above the header; empty rows; decimal commas.
 */
#pragma once
#include "common/error.h"
#include <stddef.h>

enum {
    SHEET_COLUMNS_MAX = 8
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
} Sheet;

/* The error names the file and the line. */
bool sheet_read(const Sheet *sheet, const char *path, Error *error);

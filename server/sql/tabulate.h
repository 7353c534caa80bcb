/* server/sql/tabulate.h
 *
 * Writes a table of query_run's for people and for spreadsheets. Each function appends.
 */
#pragma once
#include "common/text.h"
#include <jansson.h>

/* A cell as it is; NULL is empty. */
void tabulate_cell(Text *text, const json_t *cell);
/* Lined up, and safe for a terminal. Long texts are cut, and it says if rows are left out. */
void tabulate_text(Text *text, const json_t *table, size_t rows_max);
/* A text that a spreadsheet would take for a formula gets an apostrophe before it. */
void tabulate_csv(Text *text, const json_t *table);
/* The examples, to be read or pasted. */
void tabulate_examples(Text *text, const json_t *table);
/* Appends one cell of text, which a spreadsheet will not take for a formula. */
void tabulate_csv_text(Text *text, const char *words);

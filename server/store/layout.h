/* server/store/layout.h
 *
 * The save's SQL, from the declarations.
 */
#pragma once
#include "common/text.h"
#include "schema/migrations.h"
#include "schema/tables.h"

enum {
    SAVE_APPLICATION_ID = 0x426F726F, /* "Boro" */
};

/* Appends every CREATE statement. */
void layout_create(Text *sql);
/* Appends the table's SQL column names, with commas, id first. Returns how many. */
int layout_columns(Text *sql, const TableInfo *table);
const char *layout_type(const Column *column);
/* Appends what a column holds: its help, and its choices or format. */
void layout_describe(Text *text, const Column *column);

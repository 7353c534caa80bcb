#include "store/layout.h"

static const char bookkeeping[] =
    "CREATE TABLE snapshot ( -- What this file holds. One row.\n"
    "  token INTEGER NOT NULL, -- Random; ties it to its journal.\n"
    "  simulation_version INTEGER NOT NULL, -- Of the program that wrote it.\n"
    "  fingerprint TEXT NOT NULL, -- As in that table; it shows an edit by hand.\n"
    "  restart TEXT -- Why `start` holds a later state than the founding, or NULL.\n"
    ") STRICT;\n"
    "CREATE TABLE id_sequence ( -- Keeps ids from being used twice.\n"
    "  name TEXT PRIMARY KEY, -- A table.\n"
    "  next_id INTEGER NOT NULL -- The id of its next row.\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE TABLE start ( -- Where a replay begins; `borough replay --start` makes a save of it.\n"
    "  name TEXT PRIMARY KEY, -- A table.\n"
    "  next_id INTEGER NOT NULL, -- The id of its next row then.\n"
    "  packed BLOB -- Its rows then, compressed; NULL for history, which is still there.\n"
    ") STRICT;\n";

const char *layout_type(const Column *column)
{
    if (column_has_spans(column) || column->type == COLUMN_CHOICE)
        return "TEXT";
    return column->type == COLUMN_REAL ? "REAL" : column->type == COLUMN_BYTES ? "BLOB" : "INTEGER";
}

void layout_describe(Text *text, const Column *column)
{
    text_append(text, "%s", column->help);
    if (column->type == COLUMN_RING || column->type == COLUMN_LINE)
        text_append(text, " A JSON array of [x_m, y_m].");
    if (column->type == COLUMN_ROUTE)
        text_append(text, " A JSON array.");
    for (int i = 0; column->choices && i < column->choices->count; i++)
        text_append(text, "%s%s%s", i ? ", " : " One of ", column->choices->values[i],
                    i + 1 < column->choices->count ? "" : ".");
}

static size_t width_of(const Column *column)
{
    return column->type == COLUMN_LEVELS ? column->size : 1;
}

static void append_name(Text *sql, const Column *column, size_t part)
{
    text_append(sql, "%s", column->name);
    if (column->type == COLUMN_LEVELS)
        text_append(sql, "_%zu", part + 1);
}

int layout_columns(Text *sql, const TableInfo *table)
{
    int count = 1;
    text_append(sql, "%s", table->id_name);
    FOR_EACH (column, table) {
        for (size_t part = 0; part < width_of(column); part++, count++) {
            text_append(sql, ", ");
            append_name(sql, column, part);
        }
    }
    return count;
}

static void create_table(Text *sql, const TableInfo *table)
{
    text_append(sql, "CREATE TABLE %s ( -- %s\n  %s INTEGER PRIMARY KEY,", table->name, table->help,
                table->id_name);
    FOR_EACH (column, table) {
        for (size_t part = 0; part < width_of(column); part++) {
            bool last = column == &table->items[table->count - 1] && part + 1 == width_of(column);
            text_append(sql, "\n  ");
            append_name(sql, column, part);
            text_append(sql, " %s%s", layout_type(column), column->optional ? "" : " NOT NULL");
            if (column->type == COLUMN_REF)
                text_append(sql, " REFERENCES %s", table_info(column->target)->name);
            text_append(sql, "%s", last ? "" : ",");
            if (part == 0) {
                text_append(sql, " -- ");
                layout_describe(sql, column);
            }
        }
    }
    text_append(sql, "\n) STRICT;\n");
}

void layout_create(Text *sql)
{
    for (TableId table = 0; table < TABLES; table++)
        create_table(sql, table_info(table));
    for (const ViewInfo *view = all_views; view->name; view++)
        text_append(sql, "CREATE VIEW %s AS -- %s\n  %s;\n", view->name, view->help, view->select);
    text_append(sql, "%s", bookkeeping);
}

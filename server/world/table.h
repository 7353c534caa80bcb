/* server/world/table.h
 *
 * Rows of any table. They always stand in order of id, so a loop visits them in the same order
 * before and after a save. A removed row keeps its place, with id 0, until table_compact.
 * Adding a row may move the columns, and storing a span may move the heap: hold rows and spans
 * across such calls, not pointers.
 */
#pragma once
#include "schema/tables.h"

typedef VEC(Row) Rows;
#include <assert.h>

enum {
    ROW_PAGE_IDS = 1024
};

/* Maps a run of ids to rows. A page is freed with its last row, so old ids cost nothing. */
struct RowPage {
    uint32_t used;
    Row rows[ROW_PAGE_IDS];
};

/* Visits every row that is not removed, including those added on the way. */
#define FOR_ROWS(row, table)                                                                       \
    for (Row row = table_next(&(table)->rows, 0); row < (table)->rows.end;                         \
         row = table_next(&(table)->rows, row + 1))

static inline Row table_next(const Table *table, Row row)
{
    while (row < table->end && !table->id[row])
        row++;
    return row;
}

/* NO_ROW if there is no such id. */
static inline Row table_find(const Table *table, Id id)
{
    size_t page = id / ROW_PAGE_IDS;
    if (page >= table->pages.count || !table->pages.items[page])
        return NO_ROW;
    return table->pages.items[page]->rows[id % ROW_PAGE_IDS];
}

/* For an id that must exist. */
static inline Row table_row(const Table *table, Id id)
{
    Row row = table_find(table, id);
    assert(row != NO_ROW);
    return row;
}

/* Makes a zeroed struct an empty table. */
void table_init(Table *table, const TableInfo *info);
void table_free(Table *table);

typedef struct {
    Row rows;
    size_t heap_bytes;
} TableSize;

/* Gives an empty table memory that is already paged in, so that table_copy only has to copy. */
void table_make_room(Table *copy, TableSize size);
/* Fills an empty table with the same rows, but no caches and no means to find or add one. */
void table_copy(Table *copy, const Table *table);

/* Appends a row of zeros with the next id. */
Row table_add(Table *table);
/* Appends a copy of a row of another table of the same kind, caches and all, with the next id. */
Row table_add_copy(Table *table, const Table *from, Row row);
/* Overwrites what is saved of a row with that of a row of another table of the same kind. */
void table_copy_row(Table *table, Row row, const Table *from, Row from_row);
/* Whether two rows, of tables of the same kind, differ in what is saved of them. */
bool table_rows_differ(const Table *first, Row first_row, const Table *second, Row second_row);
bool table_cells_differ(const Column *column, const Table *first, Row first_row,
                        const Table *second, Row second_row);
/* By row of an earlier table_copy: whether it has since gone, or differs. The caller frees it. */
bool *table_find_changes(const Table *copy, const Table *table);
/* Brings back removed ids, given in rising order, as rows of zeros in their places in the order.
 * Later rows may move. */
void table_restore_all(Table *table, const Id *ids, size_t count);
Row table_restore(Table *table, Id id);
void table_remove(Table *table, Row row);

static inline bool table_is_sparse(const Table *table)
{
    return table->end - table->count > table->count / 8 + 16;
}

/* Closes up removed rows and dead spans, if they are worth it. Returns whether rows moved. */
bool table_compact(Table *table);

static inline void *table_cell(const Table *table, const Column *column, Row row)
{
    char *values;
    __builtin_memcpy(&values, (const char *)table + column->offset, sizeof values);
    return values + row * column->size;
}

/* A cell of an INT, BOOL, REF, FOREIGN_ID or CHOICE column. */
int64_t table_get_int(const Table *table, const Column *column, Row row);
void table_set_int(Table *table, const Column *column, Row row, int64_t value);
double table_get_real(const Table *table, const Column *column, Row row);
void table_set_real(Table *table, const Column *column, Row row, double value);

/* Copies into the heap, from anywhere but the heap itself. */
Span table_store(Table *table, const void *data, size_t size);
Span table_store_zeros(Table *table, size_t size);
/* Rounds them to the centimetre, as the save does, and keeps them on the map. */
Span table_store_points(Table *table, Points points);
Span table_store_text(Table *table, const char *text);

static inline const void *table_span(const Table *table, Span span)
{
    return span.size ? table->heap.items + span.offset : "";
}

static inline const char *table_text(const Table *table, Span span)
{
    return table_span(table, span);
}

static inline Points table_ring(const Table *table, Span span)
{
    return (Points){table_span(table, span), span.size / sizeof(Point)};
}

typedef struct {
    const Leg *items;
    size_t count;
} Route;

static inline Route table_route(const Table *table, Span span)
{
    return (Route){table_span(table, span), span.size / sizeof(Leg)};
}

/* Of a NUMBERS column. They may be changed where they are. */
static inline int32_t *table_numbers(Table *table, Span span)
{
    return (int32_t *)(table->heap.items + span.offset);
}

#include "world/table.h"
#include "base/geometry.h"
#include <string.h>

enum {
    RUN_ROWS_MAX = 64 /* Compared at once. */
};

typedef struct {
    const Column *items;
    size_t count;
} Columns;

#define ALL_COLUMNS(table) ((Columns){(table)->info->items, (table)->info->with_caches})

static void *column_values(const Table *table, const Column *column)
{
    void *values;
    memcpy(&values, (const char *)table + column->offset, sizeof values);
    return values;
}

static void set_column_values(Table *table, const Column *column, void *values)
{
    memcpy((char *)table + column->offset, &values, sizeof values);
}

static void set_capacity(Table *table, Row capacity)
{
    table->capacity = capacity;
    table->id = memory_resize(table->id, capacity, sizeof *table->id);
    FOR_EACH (column, &ALL_COLUMNS(table))
        set_column_values(table, column,
                          memory_resize(column_values(table, column), capacity, column->size));
}

void table_init(Table *table, const TableInfo *info)
{
    table->info = info;
    table->next_id = 1;
    set_capacity(table, 0);
}

void table_free(Table *table)
{
    FOR_EACH (column, &ALL_COLUMNS(table))
        free(column_values(table, column));
    FOR_EACH (page, &table->pages)
        free(*page);
    vec_free(&table->pages);
    vec_free(&table->heap);
    free(table->id);
}

void table_make_room(Table *copy, TableSize size)
{
    set_capacity(copy, size.rows);
    memset(copy->id, 0, size.rows * sizeof *copy->id);
    FOR_EACH (column, copy->info)
        memset(column_values(copy, column), 0, size.rows * column->size);
    vec_reserve(&copy->heap, size.heap_bytes);
    memset(copy->heap.items, 0, size.heap_bytes);
}

void table_copy(Table *copy, const Table *table)
{
    if (copy->capacity < table->end)
        set_capacity(copy, table->end);
    copy->end = table->end;
    copy->count = table->count;
    copy->next_id = table->next_id;
    memcpy(copy->id, table->id, table->end * sizeof *table->id);
    FOR_EACH (column, table->info)
        memcpy(column_values(copy, column), column_values(table, column),
               table->end * column->size);
    vec_resize(&copy->heap, table->heap.count);
    if (table->heap.count)
        memcpy(copy->heap.items, table->heap.items, table->heap.count);
}

static struct RowPage *open_page(Table *table, Id id)
{
    size_t index = id / ROW_PAGE_IDS;
    while (table->pages.count <= index)
        vec_push(&table->pages, NULL);
    struct RowPage **page = &table->pages.items[index];
    if (!*page) {
        *page = memory_new(1, sizeof **page);
        memset((*page)->rows, 0xFF, sizeof(*page)->rows);
    }
    return *page;
}

static void make_room(Table *table)
{
    if (table->end == table->capacity)
        set_capacity(table, table->capacity + table->capacity / 2 + 8);
    table->end++;
}

/* With its size known, the compiler makes each a single store. */
static void clear_cell(void *cell, size_t size)
{
    if (size == 1)
        memset(cell, 0, 1);
    else if (size == 4)
        memset(cell, 0, 4);
    else if (size == 8)
        memset(cell, 0, 8);
    else
        memset(cell, 0, size);
}

static Row occupy(Table *table, Row row, Id id)
{
    table->id[row] = id;
    table->count++;
    const Columns columns = ALL_COLUMNS(table);
    FOR_EACH (column, &columns)
        clear_cell(table_cell(table, column, row), column->size);

    struct RowPage *page = open_page(table, id);
    page->rows[id % ROW_PAGE_IDS] = row;
    page->used++;
    return row;
}

Row table_add(Table *table)
{
    assert(table->next_id < INT32_MAX);
    make_room(table);
    return occupy(table, table->end - 1, table->next_id++);
}

static void copy_cells(Table *table, Row row, const Table *from, Row from_row, Columns columns)
{
    FOR_EACH (column, &columns) {
        void *cell = table_cell(table, column, row);
        memcpy(cell, table_cell(from, column, from_row), column->size);
        Span *span = cell;
        if (column_has_spans(column))
            *span = table_store(table, table_span(from, *span), span->size);
    }
}

Row table_add_copy(Table *table, const Table *from, Row row)
{
    Row added = table_add(table);
    copy_cells(table, added, from, row, ALL_COLUMNS(table));
    return added;
}

void table_copy_row(Table *table, Row row, const Table *from, Row from_row)
{
    copy_cells(table, row, from, from_row, (Columns){table->info->items, table->info->count});
}

bool table_cells_differ(const Column *column, const Table *first, Row first_row,
                        const Table *second, Row second_row)
{
    if (column->type == COLUMN_REAL)
        return table_get_real(first, column, first_row) !=
               table_get_real(second, column, second_row);
    const void *a = table_cell(first, column, first_row),
               *b = table_cell(second, column, second_row);
    if (!column_has_spans(column))
        return memcmp(a, b, column->size) != 0;
    const Span *spans[] = {a, b};
    return spans[0]->size != spans[1]->size ||
           memcmp(table_span(first, *spans[0]), table_span(second, *spans[1]), spans[0]->size) != 0;
}

bool table_rows_differ(const Table *first, Row first_row, const Table *second, Row second_row)
{
    FOR_EACH (column, first->info) {
        if (table_cells_differ(column, first, first_row, second, second_row))
            return true;
    }
    return false;
}

/* Rows that stand in the same order in a table and in its copy. */
typedef struct {
    const Table *copy, *table;
    Row was, now, count;
    bool same_heap; /* Equal spans hold the same. */
} Run;

static void find_changes_in(const Run *run, bool *changed)
{
    FOR_EACH (column, run->copy->info) {
        if ((run->same_heap || !column_has_spans(column)) &&
            memcmp(table_cell(run->copy, column, run->was),
                   table_cell(run->table, column, run->now), run->count * column->size) == 0)
            continue;
        for (Row i = 0; i < run->count; i++)
            changed[run->was + i] |=
                table_cells_differ(column, run->copy, run->was + i, run->table, run->now + i);
    }
}

bool *table_find_changes(const Table *copy, const Table *table)
{
    bool *changed = memory_new(copy->end, sizeof *changed);
    size_t heap = copy->heap.count;
    Run run = {copy, table,
               .same_heap = !heap || (heap <= table->heap.count &&
                                      memcmp(copy->heap.items, table->heap.items, heap) == 0)};
    for (run.was = table_next(copy, 0); run.was < copy->end;
         run.was = table_next(copy, run.was + run.count)) {
        run.now = table_find(table, copy->id[run.was]);
        run.count = 1;
        if (run.now == NO_ROW) {
            changed[run.was] = true;
            continue;
        }
        while (run.count < RUN_ROWS_MAX && run.was + run.count < copy->end &&
               run.now + run.count < table->end && copy->id[run.was + run.count] &&
               copy->id[run.was + run.count] == table->id[run.now + run.count])
            run.count++;
        find_changes_in(&run, changed);
    }
    return changed;
}

/* Moves the rows from `from` up to `stop`, so that they begin at `to`. */
static void move_rows(Table *table, Row to, Row from, Row stop)
{
    if (to == from || from == stop)
        return;
    FOR_EACH (column, &ALL_COLUMNS(table))
        memmove(table_cell(table, column, to), table_cell(table, column, from),
                (stop - from) * column->size);
    memmove(table->id + to, table->id + from, (stop - from) * sizeof *table->id);
    for (Row row = to; row < to + (stop - from); row++) {
        Id id = table->id[row];
        if (id)
            table->pages.items[id / ROW_PAGE_IDS]->rows[id % ROW_PAGE_IDS] = row;
    }
}

void table_restore_all(Table *table, const Id *ids, size_t count)
{
    Row stop = table->end;
    for (size_t i = 0; i < count; i++)
        make_room(table);
    for (Row left = (Row)count; left; left--) {
        Id id = ids[left - 1];
        assert(id && id < table->next_id && table_find(table, id) == NO_ROW);
        Row from = stop;
        while (from && (!table->id[from - 1] || table->id[from - 1] > id))
            from--;
        move_rows(table, from + left, from, stop);
        occupy(table, from + left - 1, id);
        stop = from;
    }
}

Row table_restore(Table *table, Id id)
{
    table_restore_all(table, &id, 1);
    return table_row(table, id);
}

void table_remove(Table *table, Row row)
{
    Id id = table->id[row];
    assert(id);
    table->id[row] = 0;
    table->count--;

    struct RowPage **page = &table->pages.items[id / ROW_PAGE_IDS];
    (*page)->rows[id % ROW_PAGE_IDS] = NO_ROW;
    if (--(*page)->used == 0) {
        free(*page);
        *page = NULL;
    }
}

/* These two stay out of line, as every table is asked in every tick and few need them. */
__attribute__((noinline)) static void close_up_rows(Table *table)
{
    Row to = 0;
    for (Row from = table_next(table, 0), stop; from < table->end; from = table_next(table, stop)) {
        for (stop = from; stop < table->end && table->id[stop];)
            stop++;
        move_rows(table, to, from, stop);
        to += stop - from;
    }
    table->end = to;
}

__attribute__((noinline)) static void close_up_heap(Table *table)
{
    char *old = table->heap.items;
    table->heap.items = NULL;
    table->heap.count = table->heap.capacity = 0;
    FOR_EACH (column, &ALL_COLUMNS(table)) {
        for (Row row = 0; column_has_spans(column) && row < table->end; row++) {
            Span *span = table_cell(table, column, row);
            if (span->size)
                *span = table->id[row] ? table_store(table, old + span->offset, span->size)
                                       : (Span){0, 0};
        }
    }
    table->heap_kept = table->heap.count;
    free(old);
}

bool table_compact(Table *table)
{
    bool sparse = table_is_sparse(table);
    if (sparse)
        close_up_rows(table);
    if (table->heap.count > table->heap_kept * 2 + 65536)
        close_up_heap(table);
    return sparse;
}

/* Only 64-bit columns are signed. */
int64_t table_get_int(const Table *table, const Column *column, Row row)
{
    const void *cell = table_cell(table, column, row);
    switch (column->size) {
    case 1:
        return column->min < 0 ? *(const int8_t *)cell : *(const uint8_t *)cell;
    case 2:
        return *(const uint16_t *)cell;
    case 4:
        return *(const uint32_t *)cell;
    default:
        return *(const int64_t *)cell;
    }
}

void table_set_int(Table *table, const Column *column, Row row, int64_t value)
{
    void *cell = table_cell(table, column, row);
    switch (column->size) {
    case 1:
        *(uint8_t *)cell = (uint8_t)value;
        break;
    case 2:
        *(uint16_t *)cell = (uint16_t)value;
        break;
    case 4:
        *(uint32_t *)cell = (uint32_t)value;
        break;
    default:
        *(int64_t *)cell = value;
    }
}

double table_get_real(const Table *table, const Column *column, Row row)
{
    const void *cell = table_cell(table, column, row);
    return column->size == sizeof(float) ? *(const float *)cell : *(const double *)cell;
}

void table_set_real(Table *table, const Column *column, Row row, double value)
{
    void *cell = table_cell(table, column, row);
    if (column->size == sizeof(float))
        *(float *)cell = (float)value;
    else
        *(double *)cell = value;
}

/* Each span is followed by a NUL, for text, and starts on 8 bytes, for points. */
Span table_store_zeros(Table *table, size_t size)
{
    if (size == 0)
        return (Span){0, 0};
    size_t offset = table->heap.count, padded = (size + 8) & ~(size_t)7;
    assert(offset + padded <= UINT32_MAX);
    vec_resize(&table->heap, offset + padded);
    memset(table->heap.items + offset, 0, padded);
    return (Span){(uint32_t)offset, (uint32_t)size};
}

Span table_store(Table *table, const void *data, size_t size)
{
    Span span = table_store_zeros(table, size);
    if (size)
        memcpy(table->heap.items + span.offset, data, size);
    return span;
}

Span table_store_text(Table *table, const char *text)
{
    return table_store(table, text, text ? strlen(text) : 0);
}

Span table_store_points(Table *table, Points points)
{
    Span span = table_store(table, points.items, points.count * sizeof(Point));
    Point *stored = (Point *)(table->heap.items + span.offset);
    for (size_t i = 0; i < points.count; i++)
        stored[i] = point_round_cm(point_on_map(stored[i]));
    return span;
}

#include "store/layout.h"
#include "store/rows.h"
#include <math.h>
#include <string.h>

enum {
    /* One statement for many rows keeps its cursor at the table's end, and spares the seeks. */
    BATCH_ROWS = 16
};

/* Whole centimetres as metres. By hand, because printf would take most of a snapshot's time. */
static void append_metres(Text *text, double metres)
{
    char digits[32];
    size_t count = 0;
    for (long long cm = llabs(llround(metres * 100)); cm > 0 || count < 4; cm /= 10) {
        digits[count++] = (char)('0' + cm % 10);
        if (count == 2)
            digits[count++] = '.';
    }
    if (metres < 0)
        digits[count++] = '-';
    while (count > 0)
        vec_push(text, digits[--count]);
}

static void format_ring(Text *json, Points ring)
{
    FOR_EACH (point, &ring) {
        vec_push(json, point == ring.items ? '[' : ',');
        vec_push(json, '[');
        append_metres(json, point->x);
        vec_push(json, ',');
        append_metres(json, point->y);
        vec_push(json, ']');
    }
    vec_push(json, ']');
}

/* Likewise by hand, and from its end. Returns where the text starts. */
static const char *format_route(Text *json, Route route)
{
    vec_resize(json, 2 + route.count * sizeof "-2147483647");
    char *at = json->items + json->count;
    *--at = ']';
    for (size_t i = route.count; i-- > 0;) {
        uint32_t rest = (uint32_t)abs(route.items[i]);
        do
            *--at = (char)('0' + rest % 10);
        while (rest /= 10);
        if (route.items[i] < 0)
            *--at = '-';
        if (i > 0)
            *--at = ',';
    }
    *--at = '[';
    return at;
}

static void bind_span(sqlite3_stmt *insert, int slot, const Table *table, const Column *column,
                      Span span, Text *json)
{
    if (span.size == 0 && column->type != COLUMN_ROUTE) {
        sqlite3_bind_null(insert, slot);
    } else if (column->type == COLUMN_TEXT) {
        sqlite3_bind_text(insert, slot, table_text(table, span), (int)span.size, SQLITE_STATIC);
    } else if (column->type == COLUMN_ROUTE) {
        const char *text = format_route(json, table_route(table, span));
        sqlite3_bind_text(insert, slot, text, (int)(json->items + json->count - text),
                          SQLITE_TRANSIENT);
    } else {
        json->count = 0;
        format_ring(json, table_ring(table, span));
        sqlite3_bind_text(insert, slot, json->items, (int)json->count, SQLITE_TRANSIENT);
    }
}

/* The rows that one statement inserts. */
typedef struct {
    sqlite3_stmt *insert;
    const Table *table;
    int count, slots_each;
    Row rows[BATCH_ROWS];
    Row bound[BATCH_ROWS]; /* Those that the slots still hold, or NO_ROW. */
    Text json;
} Batch;

static void bind_id(const Batch *batch, int slot, Row row)
{
    const Table *table = batch->table;
    /* Left to number a row itself, SQLite appends it without a search. */
    if (table->info->kind != TABLE_HISTORY && row > 0 && table->id[row - 1] &&
        table->id[row - 1] + 1 == table->id[row])
        sqlite3_bind_null(batch->insert, slot);
    else
        sqlite3_bind_int64(batch->insert, slot, table->id[row]);
}

static void bind_cell(Batch *batch, int slot, const Column *column, Row row)
{
    sqlite3_stmt *insert = batch->insert;
    const Table *table = batch->table;
    const uint8_t *cell = table_cell(table, column, row);
    if (column_has_spans(column)) {
        bind_span(insert, slot, table, column, *(const Span *)cell, &batch->json);
    } else if (column->type == COLUMN_REAL) {
        sqlite3_bind_double(insert, slot, table_get_real(table, column, row));
    } else if (column->type == COLUMN_CHOICE) {
        sqlite3_bind_text(insert, slot, column->choices->values[*cell], -1, SQLITE_STATIC);
    } else if (column->type == COLUMN_BYTES) {
        sqlite3_bind_blob(insert, slot, cell, (int)column->size, SQLITE_STATIC);
    } else if (column->type == COLUMN_LEVELS) {
        for (size_t i = 0; i < column->size; i++)
            sqlite3_bind_int(insert, slot++, cell[i]);
    } else {
        int64_t value = table_get_int(table, column, row);
        if (value == 0 && column->optional)
            sqlite3_bind_null(insert, slot);
        else
            sqlite3_bind_int64(insert, slot, value);
    }
}

/* With its size known, the compiler makes each a single comparison. */
static bool same_cell(const uint8_t *a, const uint8_t *b, size_t size)
{
    if (size == 1)
        return *a == *b;
    return size == 4 ? !memcmp(a, b, 4) : (size == 8 ? !memcmp(a, b, 8) : !memcmp(a, b, size));
}

/* Binds only the cells that differ from what their slots hold. */
static void bind_column(Batch *batch, int slot, const Column *column)
{
    const uint8_t *cells = table_cell(batch->table, column, 0);
    size_t size = column->size;
    Row before = batch->bound[0], count = (Row)batch->count;
    bool unbroken = before != NO_ROW && batch->rows[count - 1] == before + 2 * count - 1;
    if (unbroken && !memcmp(cells + before * size, cells + batch->rows[0] * size, count * size))
        return;
    for (Row i = 0; i < count; i++, slot += batch->slots_each) {
        if (before == NO_ROW ||
            !same_cell(cells + batch->rows[i] * size, cells + batch->bound[i] * size, size))
            bind_cell(batch, slot, column, batch->rows[i]);
    }
}

static void bind_batch(Batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        bind_id(batch, 1 + i * batch->slots_each, batch->rows[i]);
    int slot = 2;
    FOR_EACH (column, batch->table->info) {
        bind_column(batch, slot, column);
        slot += column->type == COLUMN_LEVELS ? (int)column->size : 1;
    }
    memcpy(batch->bound, batch->rows, sizeof batch->bound);
}

static sqlite3_stmt *prepare_insert(sqlite3 *db, const TableInfo *table, int rows, Error *error)
{
    Text sql = {0};
    text_append(&sql, "INSERT OR %s INTO %s (",
                table->kind == TABLE_HISTORY ? "REPLACE" : "ROLLBACK", table->name);
    int columns = layout_columns(&sql, table);
    for (int i = 0; i < rows * columns; i++)
        text_append(&sql, "%s", i == 0 ? ") VALUES (?" : (i % columns ? ",?" : "),(?"));
    text_append(&sql, ")");
    sqlite3_stmt *insert = database_prepare(db, sql.items, error);
    vec_free(&sql);
    return insert;
}

/* Inserts this many batches, starting from `row`, which it advances. */
static bool insert_batches(sqlite3 *db, const Table *table, Row *row, Row batches, int rows_each,
                           Error *error)
{
    if (batches == 0)
        return true;
    Batch batch = {prepare_insert(db, table->info, rows_each, error), table, rows_each,
                   .bound = {NO_ROW}};
    bool ok = batch.insert != NULL;
    batch.slots_each = sqlite3_bind_parameter_count(batch.insert) / rows_each;
    for (; ok && batches > 0; batches--) {
        for (int i = 0; i < rows_each; i++, *row = table_next(table, *row + 1))
            batch.rows[i] = *row;
        bind_batch(&batch);
        ok = database_step(batch.insert, error);
    }
    sqlite3_finalize(batch.insert);
    vec_free(&batch.json);
    return ok;
}

bool rows_write(sqlite3 *db, const Table *table, Id after, Error *error)
{
    Row row = table_next(table, 0), left = table->count;
    for (; left > 0 && table->id[row] <= after; left--)
        row = table_next(table, row + 1);
    /* A long statement is not worth preparing for a short table. */
    Row batches = left < BATCH_ROWS * BATCH_ROWS ? 0 : left / BATCH_ROWS;
    return insert_batches(db, table, &row, batches, BATCH_ROWS, error) &&
           insert_batches(db, table, &row, left - batches * BATCH_ROWS, 1, error) &&
           database_run(db, error, "INSERT OR REPLACE INTO id_sequence VALUES (%Q, %u)",
                        table->info->name, table->next_id);
}

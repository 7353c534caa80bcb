#include "store/layout.h"
#include "store/rows.h"
#include <jansson.h>
#include <string.h>

static bool read_int(sqlite3_value *source, const Column *column, int64_t *value, Error *error)
{
    bool is_int = sqlite3_value_type(source) == SQLITE_INTEGER;
    *value = sqlite3_value_int64(source);
    if (!is_int)
        return error_set(error, "is not a whole number");
    return ((double)*value >= column->min && (double)*value <= column->max) ||
           error_set(error, "%lld is not from %.15g to %.15g", (long long)*value, column->min,
                     column->max);
}

static bool store_ring(Table *table, const json_t *json, Span *span)
{
    size_t count = json_array_size(json);
    Point *points = memory_new(count, sizeof *points);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        const json_t *pair = json_array_get(json, i);
        const json_t *x = json_array_get(pair, 0), *y = json_array_get(pair, 1);
        ok &= json_array_size(pair) == 2 && json_is_number(x) && json_is_number(y);
        points[i] = point_round_cm((Point){json_number_value(x), json_number_value(y)});
    }
    *span = table_store(table, points, count * sizeof *points);
    free(points);
    return ok;
}

static const char *skip_space(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
        at++;
    return at;
}

/* A JSON array of whole numbers. By hand, because a tree of millions would be most of a load. */
static bool store_numbers(Table *table, const Column *column, const char *text, size_t size,
                          Span *span)
{
    int32_t *numbers = memory_resize(NULL, size / 2 + 1, sizeof *numbers);
    size_t count = 0;
    const char *at = skip_space(text);
    bool ok = *at == '[';
    for (at = skip_space(at + ok); ok && (count ? *at == ',' : *at != ']'); at = skip_space(at)) {
        at = skip_space(at + (count > 0));
        bool negative = *at == '-';
        const char *digits = at += negative;
        int64_t value = 0;
        for (; *at >= '0' && *at <= '9' && value <= INT32_MAX; at++)
            value = value * 10 + (*at - '0');
        ok = at > digits && value <= INT32_MAX && (column->max > 0 ? !negative : value != 0);
        numbers[count++] = ok ? (int32_t)(negative ? -value : value) : 0;
    }
    *span = table_store(table, numbers, count * sizeof *numbers);
    free(numbers);
    return ok && *at == ']' && skip_space(at + 1) == text + size;
}

static bool read_text(sqlite3_value *source, Table *table, const Column *column, void *cell,
                      Error *error)
{
    const char *text = (const char *)sqlite3_value_text(source);
    size_t size = (size_t)sqlite3_value_bytes(source);
    if (column->type == COLUMN_TEXT) {
        *(Span *)cell = table_store(table, text, size);
        return true;
    }
    if (column->type == COLUMN_CHOICE) {
        int choice;
        bool known = enum_parse(column->choices, text ? text : "", &choice, error);
        *(uint8_t *)cell = (uint8_t)choice;
        return known;
    }
    if (column->type == COLUMN_ROUTE)
        return store_numbers(table, column, text ? text : "", size, cell) ||
               error_set(error, "is not a JSON array of %s",
                         column->max > 0 ? "counts" : "link ids");
    json_t *json = json_loadb(text, size, 0, NULL);
    bool ok = json_is_array(json) && store_ring(table, json, cell);
    json_decref(json);
    return ok || error_set(error, "is not a JSON array of [x, y]");
}

/* Advances `slot` past the column. */
static bool read_cell(sqlite3_stmt *select, int *slot, Table *table, const Column *column, Row row,
                      Error *error)
{
    uint8_t *cell = table_cell(table, column, row);
    int first = *slot;
    *slot += column->type == COLUMN_LEVELS ? (int)column->size : 1;
    /* One look-up for type and value. It is safe because the connection has no mutex to hold. */
    sqlite3_value *source = sqlite3_column_value(select, first);
    if (sqlite3_value_type(source) == SQLITE_NULL)
        return column->optional || error_set(error, "is NULL");
    if (column_has_spans(column) || column->type == COLUMN_CHOICE)
        return read_text(source, table, column, cell, error);

    int64_t value;
    switch (column->type) {
    case COLUMN_REAL:
        table_set_real(table, column, row, sqlite3_value_double(source));
        return true;
    case COLUMN_BYTES: {
        const void *bytes = sqlite3_value_blob(source);
        if (!bytes || (size_t)sqlite3_value_bytes(source) != column->size)
            return error_set(error, "is not %zu bytes", column->size);
        memcpy(cell, bytes, column->size);
        return true;
    }
    case COLUMN_LEVELS:
        for (size_t i = 0; i < column->size; i++) {
            if (!read_int(sqlite3_column_value(select, first + (int)i), column, &value, error))
                return false;
            cell[i] = (uint8_t)value;
        }
        return true;
    default:
        if (!read_int(source, column, &value, error))
            return false;
        table_set_int(table, column, row, value);
        return true;
    }
}

static bool read_row(sqlite3_stmt *select, Table *table, Error *error)
{
    sqlite3_int64 id = sqlite3_column_int64(select, 0);
    if (!is_usable_id(id) || id < table->next_id)
        return error_set(error, "%s %lld: the id is out of range", table->info->name, id);
    table->next_id = (Id)id;
    Row row = table_add(table);
    int slot = 1;
    FOR_EACH (column, table->info) {
        if (!read_cell(select, &slot, table, column, row, error))
            return error_context(error, "%s %lld, %s", table->info->name, id, column->name);
    }
    return true;
}

static bool read_next_id(sqlite3 *db, Table *table, Error *error)
{
    char *sql = text_format("SELECT next_id FROM id_sequence WHERE name = '%s'", table->info->name);
    sqlite3_int64 next_id;
    bool ok = database_int(db, sql, &next_id, error);
    free(sql);
    if (!ok || next_id <= table->next_id)
        return ok;
    table->next_id = (Id)next_id;
    return is_usable_id(next_id) ||
           error_set(error, "id_sequence: %s has run out of ids", table->info->name);
}

bool rows_read(sqlite3 *db, RowsWanted wanted, Table *table, Error *error)
{
    const TableInfo *info = table->info;
    Text sql = {0};
    text_append(&sql, "SELECT ");
    layout_columns(&sql, info);
    if (info->kind == TABLE_HISTORY && wanted == ROWS_RECENT)
        text_append(&sql, " FROM (SELECT * FROM %s ORDER BY %s DESC LIMIT %d) ORDER BY 1",
                    info->name, info->id_name, (int)info->retention.rows);
    else
        text_append(&sql, " FROM %s ORDER BY 1", info->name);
    sqlite3_stmt *select = database_prepare(db, sql.items, error);
    vec_free(&sql);

    bool ok = select != NULL;
    for (int status; ok && (status = sqlite3_step(select)) != SQLITE_DONE;)
        ok = status == SQLITE_ROW ? read_row(select, table, error) : database_fail(db, error);
    sqlite3_finalize(select);
    table->heap_kept = table->heap.count;
    return ok && read_next_id(db, table, error);
}

bool commands_read(sqlite3 *db, Id after, CommandReader *reader, void *context, Error *error)
{
    sqlite3_stmt *select = database_prepare(
        db, "SELECT seq, tick, player, command, args FROM command_log WHERE seq > ? ORDER BY seq",
        error);
    bool ok = select && sqlite3_bind_int64(select, 1, after) == SQLITE_OK;
    for (int status; ok && (status = sqlite3_step(select)) != SQLITE_DONE;) {
        if (status != SQLITE_ROW) {
            ok = database_fail(db, error);
            break;
        }
        LoggedCommand command = {(Id)sqlite3_column_int64(select, 0),
                                 sqlite3_column_int64(select, 1), database_column_text(select, 2),
                                 database_column_text(select, 3), database_column_text(select, 4)};
        ok = reader(context, &command, error);
    }
    sqlite3_finalize(select);
    return ok;
}

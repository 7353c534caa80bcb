#include "common/json_each.h"
#include "common/text.h"
#include "sql/guard.h"
#include <math.h>
#include <sodium.h>
#include <string.h>

enum {
    VALUE_MAX_BYTES = 1000000,
    PATTERN_MAX_BYTES = 100,
    STEPS_AT_A_TIME = 10000,
    CELL_BYTES = 8, /* What any cell counts for, beside its text. */
};

static json_t *text_to_json(const char *text)
{
    json_t *json = json_string(text ? text : "");
    if (json || !text)
        return json;
    char *clean = text_cleaned(text);
    json = json_string(clean);
    free(clean);
    return json;
}

static json_t *blob_to_json(const void *bytes, size_t size)
{
    char *hex = memory_new(size * 2 + 1, 1);
    if (size)
        sodium_bin2hex(hex, size * 2 + 1, bytes, size);
    json_t *json = json_string(hex);
    free(hex);
    return json;
}

static json_t *cell_to_json(sqlite3_stmt *statement, int column)
{
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(statement, column));
    case SQLITE_FLOAT: {
        double value = sqlite3_column_double(statement, column);
        return isfinite(value) ? json_real(value) : json_null();
    }
    case SQLITE_TEXT:
        return text_to_json((const char *)sqlite3_column_text(statement, column));
    case SQLITE_BLOB: {
        const void *bytes = sqlite3_column_blob(statement, column);
        return blob_to_json(bytes, (size_t)sqlite3_column_bytes(statement, column));
    }
    default:
        return json_null();
    }
}

static json_t *column_names(sqlite3_stmt *statement)
{
    json_t *names = json_array();
    for (int i = 0; i < sqlite3_column_count(statement); i++)
        json_array_append_new(names, text_to_json(sqlite3_column_name(statement, i)));
    return names;
}

/* Whether the first column is called after the table, is its id, or refers to it. */
static bool holds_ids_of(sqlite3_stmt *statement, TableId target)
{
    const char *wanted = table_info(target)->name, *name = sqlite3_column_name(statement, 0);
    const char *table = sqlite3_column_table_name(statement, 0);
    const char *origin = sqlite3_column_origin_name(statement, 0);
    if (name && strcasecmp(name, wanted) == 0)
        return true;
    for (TableId id = 0; table && origin && id < TABLES; id++) {
        if (strcmp(table, table_info(id)->name) != 0)
            continue;
        FOR_EACH (column, table_info(id)) {
            if (strcmp(column->name, origin) == 0)
                return column->type == COLUMN_REF && column->target == target;
        }
        return id == target;
    }
    return false;
}

static const char *painted(sqlite3_stmt *statement, const json_t *rows)
{
    bool any = false;
    JSON_EACH (row, rows) {
        const json_t *id = json_array_get(row, 0), *value = json_array_get(row, 1);
        if (!(json_is_integer(id) || json_is_null(id)) ||
            !(json_is_number(value) || json_is_null(value)))
            return "none";
        any |= json_is_integer(id) && json_is_number(value);
    }
    return any && holds_ids_of(statement, TABLE_building) ? "building"
           : any && holds_ids_of(statement, TABLE_link)   ? "link"
                                                          : "none";
}

static int spend_steps(void *left)
{
    return (*(int64_t *)left -= STEPS_AT_A_TIME) < 0;
}

static void explain_failure(sqlite3 *db, int status, QueryLimits limits, Error *error)
{
    if (status == SQLITE_INTERRUPT)
        error_set(error, "the query was stopped after %lld steps", (long long)limits.steps);
    else if (status == SQLITE_NOMEM)
        error_set(error, "the query was stopped at its limit of memory");
    else if (status == SQLITE_TOOBIG)
        error_set(error, "the query was stopped: a value is over %d bytes", VALUE_MAX_BYTES);
    else
        error_set(error, "%s", sqlite3_errmsg(db));
}

/* Returns SQLite's last status, which is SQLITE_ROW if rows are left. */
static int collect(sqlite3_stmt *statement, QueryLimits limits, json_t *rows)
{
    size_t bytes = 0;
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW &&
           json_array_size(rows) < limits.rows) {
        json_t *row = json_array();
        for (int i = 0; i < sqlite3_column_count(statement) && bytes <= limits.bytes; i++) {
            json_t *cell = cell_to_json(statement, i);
            bytes += CELL_BYTES + json_string_length(cell);
            json_array_append_new(row, cell);
        }
        if (bytes > limits.bytes) {
            json_decref(row);
            break;
        }
        json_array_append_new(rows, row);
    }
    return status;
}

json_t *query_examine(sqlite3 *db, const char *sql, QueryLimits limits, bool read[TABLES],
                      Error *error)
{
    sqlite3_stmt *statement = guard_prepare(db, sql, limits, read, error);
    json_t *names = statement ? column_names(statement) : NULL;
    sqlite3_finalize(statement);
    return names;
}

json_t *query_run(sqlite3 *db, const char *sql, QueryLimits limits, Error *error)
{
    bool read[TABLES];
    sqlite3_stmt *statement = guard_prepare(db, sql, limits, read, error);
    if (!statement)
        return NULL;
    int64_t steps_left = limits.steps;
    int length = sqlite3_limit(db, SQLITE_LIMIT_LENGTH, VALUE_MAX_BYTES);
    sqlite3_limit(db, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, PATTERN_MAX_BYTES);
    sqlite3_progress_handler(db, STEPS_AT_A_TIME, limits.steps ? spend_steps : NULL, &steps_left);

    json_t *rows = json_array(), *table = NULL;
    int status = collect(statement, limits, rows);
    if (status == SQLITE_ROW || status == SQLITE_DONE)
        table = json_pack("{so sO sb ss}", "columns", column_names(statement), "rows", rows, "more",
                          status == SQLITE_ROW, "paints", painted(statement, rows));
    else
        explain_failure(db, status, limits, error);
    json_decref(rows);
    sqlite3_finalize(statement);
    sqlite3_progress_handler(db, 0, NULL, NULL);
    sqlite3_limit(db, SQLITE_LIMIT_LENGTH, length);
    return table;
}

struct QueryCursor {
    sqlite3_stmt *statement;
    int status;
};

QueryCursor *query_open(sqlite3 *db, const char *sql, Error *error)
{
    bool read[TABLES];
    QueryCursor cursor = {guard_prepare(db, sql, (QueryLimits){0}, read, error), SQLITE_OK};
    return cursor.statement ? memory_copy(&cursor, sizeof cursor) : NULL;
}

json_t *query_next(QueryCursor *cursor)
{
    cursor->status = sqlite3_step(cursor->statement);
    json_t *row = cursor->status == SQLITE_ROW ? json_object() : NULL;
    for (int i = 0; row && i < sqlite3_column_count(cursor->statement); i++)
        json_object_set_new(row, sqlite3_column_name(cursor->statement, i),
                            cell_to_json(cursor->statement, i));
    return row;
}

bool query_is_whole(const QueryCursor *cursor, Error *error)
{
    return cursor->status == SQLITE_DONE ||
           error_set(error, "%s", sqlite3_errmsg(sqlite3_db_handle(cursor->statement)));
}

void query_close(QueryCursor *cursor)
{
    if (cursor)
        sqlite3_finalize(cursor->statement);
    free(cursor);
}

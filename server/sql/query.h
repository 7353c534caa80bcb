/* server/sql/query.h
 *
 * Runs one SELECT that somebody else wrote. It cannot write, attach, use a pragma or read an access
 * table. SQLite cannot interrupt a single function call or bound one connection's memory, so a
 * stranger's query also needs a process of its own: see console.h.
 */
#pragma once
#include "common/error.h"
#include "schema/tables.h"
#include <jansson.h>

struct sqlite3;

typedef struct {
    size_t rows, bytes;      /* Past either, the result is cut short. */
    int64_t steps;           /* Of SQLite's machine; 0 for no limit. */
    bool repeatable;         /* Refuses the functions that read a clock or luck, or can run long. */
    bool double_quoted_text; /* Takes a "name" that is no column for text, as SQLite once did. */
} QueryLimits;

/* Compiles it without running it. Returns its column names, and marks the tables that it reads. */
json_t *query_examine(struct sqlite3 *db, const char *sql, QueryLimits limits, bool read[TABLES],
                      Error *error);
/* Returns a table: an object of `columns`, `rows`, `more` and `paints`, as in the `table` message.
 */
json_t *query_run(struct sqlite3 *db, const char *sql, QueryLimits limits, Error *error);

/* A query whose rows are taken one at a time, however many they are. */
typedef struct QueryCursor QueryCursor;

QueryCursor *query_open(struct sqlite3 *db, const char *sql, Error *error);
/* The next row, by the names of its columns, for the caller to free; NULL at the end. */
json_t *query_next(QueryCursor *cursor);
/* Whether that end was the query's own, and not a failure. */
bool query_is_whole(const QueryCursor *cursor, Error *error);
void query_close(QueryCursor *cursor);

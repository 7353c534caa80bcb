/* server/sql/console.h
 *
 * Users' queries on a save.
 */
#pragma once
#include "sql/query.h"

/* What players get from a server. */
enum {
    CONSOLE_SECONDS = 5,
    CONSOLE_MEMORY_MB = 256,
    CONSOLE_ROWS = 20000,
    CONSOLE_RESULT_MB = 2,
};

/* Returns query_run's table, with the snapshot's `tick`. The limit on memory holds for all of
 * SQLite in this process from then on; the caller sees to the limit on time. */
json_t *console_query(struct sqlite3 *db, const char *sql, QueryLimits limits, int64_t memory_mb,
                      Error *error);
/* A table of title and query. */
json_t *console_examples(void);

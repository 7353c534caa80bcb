/* server/sql/guard.h
 *
 * Decides what a query may do, as it is compiled. Private to sql/.
 */
#pragma once
#include "sql/query.h"
#include <sqlite3.h>

/* Returns the statement of a permitted query, and marks the tables that it reads. */
sqlite3_stmt *guard_prepare(sqlite3 *db, const char *sql, QueryLimits limits, bool read[TABLES],
                            Error *error);

/* server/store/database.h
 *
 * The few SQLite calls that the save, the journal and the laboratory all make.
 */
#pragma once
#include "common/error.h"
#include <sqlite3.h>

/* Takes a plain path, never a URI. The connection is for one thread at a time. */
sqlite3 *database_open(const char *path, int flags, Error *error);
/* Reports the connection's last failure, and returns false. */
bool database_fail(sqlite3 *db, Error *error);
/* Takes sqlite3_mprintf's formats, so %Q quotes text and %w an identifier. */
bool database_run(sqlite3 *db, Error *error, const char *format, ...);
sqlite3_stmt *database_prepare(sqlite3 *db, const char *sql, Error *error);
/* Runs a statement that returns no rows, and makes it ready to run again. */
bool database_step(sqlite3_stmt *statement, Error *error);
/* The first column of the first row, or 0 if there is none. */
bool database_int(sqlite3 *db, const char *sql, sqlite3_int64 *value, Error *error);
/* Likewise as text, for the caller to free; NULL if there is none. */
bool database_text(sqlite3 *db, const char *sql, char **value, Error *error);
/* Commits if `ok`, and otherwise rolls back. Returns whether it committed. */
bool database_end(sqlite3 *db, bool ok, Error *error);
/* SQLite would go on writing to a file that has lost its name, where nobody could find it. */
bool database_is_in_place(sqlite3 *db, Error *error);

/* A name beside `path` that is not in use, such as PATH.aside-2. The caller frees it. */
char *aside_name(const char *path);

/* server/store/rows.h
 *
 * Moves any table's rows between memory and SQLite, inside the caller's transaction. Private to
 * store/.
 */
#pragma once
#include "store/database.h"
#include "store/save.h"

/* Writes the rows with ids above `after`, and the table's next id. Unless it is history, the SQL
 * table must be empty. */
bool rows_write(sqlite3 *db, const Table *table, Id after, Error *error);
/* Fills an empty table from the SQL table with `prefix` before its name: all of it, or the
 * newest rows of history. It refuses a value that does not fit its column, by table and id. */
bool rows_read(sqlite3 *db, const char *prefix, Table *table, Error *error);
/* Passes on the rows of command_log after this seq, in order. */
bool commands_read(sqlite3 *db, Id after, CommandReader *reader, void *context, Error *error);

/* Until a save is first written over, its state is its start, and the start_ tables are empty. */
bool start_is_kept(sqlite3 *db, bool *kept, Error *error);
/* Copies the state into those tables, unless that has been done. */
bool start_keep(sqlite3 *db, Error *error);

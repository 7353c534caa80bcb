/* server/store/rows.h
 *
 * Moves any table's rows between memory and SQLite, inside the caller's transaction.
 */
#pragma once
#include "store/database.h"
#include "store/save.h"

/* Writes the rows with ids above `after`, and the table's next id. Unless it is history, the SQL
 * table must be empty. */
bool rows_write(sqlite3 *db, const Table *table, Id after, Error *error);

typedef enum {
    ROWS_RECENT, /* The snapshot, with only the newest rows of history. */
    ROWS_ALL,
} RowsWanted;

/* Fills an empty table. It refuses a value that does not fit its column, by table and id. */
bool rows_read(sqlite3 *db, RowsWanted wanted, Table *table, Error *error);
/* Ids stop well short of INT32_MAX, so that a town that loads has room to run. */
static inline bool is_usable_id(int64_t id)
{
    return id >= 1 && id < INT32_MAX - INT32_MAX / 16;
}

/* Passes on the rows of command_log after this seq, in order. */
bool commands_read(sqlite3 *db, Id after, CommandReader *reader, void *context, Error *error);

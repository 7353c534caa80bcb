/* server/store/database.h
 *
 * The few SQLite calls that the save, the journal and the laboratory all make.
 */
#pragma once
#include "common/error.h"
#include <sqlite3.h>
#include <stdatomic.h>

/* Of the files that SQLite keeps beside a database. */
#define SIDE_FILE_SUFFIXES "-wal", "-shm", "-journal"

/* Takes a plain path, never a URI. The connection is for one thread at a time. */
sqlite3 *database_open(const char *path, int flags, Error *error);
/* For reading a file that nobody is writing, without a look at any WAL beside it. */
sqlite3 *database_open_alone(const char *path, Error *error);
/* An empty database that nobody else can open, and that is gone with its connection or process. It
 * spills from memory into SQLite's folder for temporary files. */
sqlite3 *database_open_temporary(Error *error);
/* Takes "wal" or "memory", and makes every commit durable. */
bool database_set_journal(sqlite3 *db, const char *mode, Error *error);
/* Whether the last failure came of the disk or a lock, and says nothing of the file's contents. */
bool database_is_out_of_reach(sqlite3 *db);
/* Reports the connection's last failure, and returns false. */
bool database_fail(sqlite3 *db, Error *error);
/* Takes sqlite3_mprintf's formats, so %Q quotes text and %w an identifier. */
bool database_run(sqlite3 *db, Error *error, const char *format, ...);
sqlite3_stmt *database_prepare(sqlite3 *db, const char *sql, Error *error);
/* Runs a statement that returns no rows, and makes it ready to run again. */
bool database_step(sqlite3_stmt *statement, Error *error);
/* Empty for NULL. */
const char *database_column_text(sqlite3_stmt *select, int column);
/* The first column of the first row, or 0 if there is none. */
bool database_int(sqlite3 *db, const char *sql, sqlite3_int64 *value, Error *error);
/* Likewise as text, for the caller to free; NULL if there is none. */
bool database_text(sqlite3 *db, const char *sql, char **value, Error *error);
/* Commits if `ok`, and otherwise rolls back. Returns whether it committed. */
bool database_end(sqlite3 *db, bool ok, Error *error);
/* Releases a copy, which may be NULL, given what its last step returned. */
bool database_end_copy(sqlite3_backup *copy, int status, Error *error);
/* Replaces all that `to` holds with what `from` sees, in one transaction. `unwanted` calls it off,
 * and may be NULL. */
bool database_copy(sqlite3 *to, sqlite3 *from, const atomic_bool *unwanted, Error *error);
/* Reads every page. */
bool database_is_sound(sqlite3 *db, Error *error);
/* SQLite would go on writing to a file that has lost its name, where nobody could find it. */
bool database_is_in_place(sqlite3 *db, Error *error);

/* Removes a closed database, with whatever SQLite has left beside it. */
void database_remove(const char *path);
/* Puts the names in the folder that holds this file on disk. */
void folder_sync(const char *path);
/* The file's own name, by whatever link it is called, and the suffix. The caller frees it. */
char *name_beside(const char *path, const char *suffix);
/* A name beside `path` that is not in use, such as PATH.aside-2. The caller frees it. */
char *aside_name(const char *path);

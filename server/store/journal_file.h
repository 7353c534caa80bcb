/* server/store/journal_file.h
 *
 * What reading a journal and writing one share. Private to store/.
 */
#pragma once
#include "store/database.h"
#include "store/journal.h"

#define JOURNAL_SUFFIX ".commands"
/* With an exclusive lock, WAL mode needs no third file. */
#define JOURNAL_EXCLUSIVE "PRAGMA locking_mode = EXCLUSIVE;"

/* The caller frees it. */
char *journal_path(const Save *save);
/* Makes, in the world, the access changes that it lacks. */
bool journal_repeat_access(sqlite3 *db, int format, World *world, Error *error);

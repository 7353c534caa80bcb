/* server/store/thinning.h
 *
 * Keeps the save's history within its budget. Private to store/.
 */
#pragma once
#include "store/database.h"

/* Both work within the caller's transaction. SQLite uses the pages again. */

/* Drops the oldest detail, and sets `thinned` if it does. Only tables that can give way count
 * towards the budget: otherwise those that only grow would in the end empty them. */
bool history_thin(sqlite3 *db, double budget_mb, bool *thinned, Error *error);
/* Keeps the newest lines. */
bool chat_trim(sqlite3 *db, int lines, Error *error);

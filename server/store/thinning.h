/* server/store/thinning.h
 *
 * Keeps the save's history within its budget. Private to store/.
 */
#pragma once
#include "store/database.h"

/* Drops the oldest detail, within the caller's transaction. SQLite uses the pages again. */
bool history_thin(sqlite3 *db, double budget_mb, Error *error);

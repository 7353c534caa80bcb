/* server/store/thinning.h
 *
 * Keeps the save's history within its budget. Private to store/.
 */
#pragma once
#include "schema/rules.h"
#include "store/database.h"

/* All work within the caller's transaction. SQLite uses the pages again. */

/* Drops the oldest detail, and sets `thinned` if it does. Only tables that can give way count
 * towards the budget: otherwise those that only grow would in the end empty them. */
bool history_thin(sqlite3 *db, double budget_mb, bool *thinned, Error *error);
/* Keeps the newest rows of a table that a rule limits, and leaves any other alone. */
bool history_trim(sqlite3 *db, const TableInfo *table, const HistoryRules *rules, Error *error);
/* Drops the closing of a company that an undo has since brought back. */
bool history_drop_undone(sqlite3 *db, Error *error);
/* Of the RECENT_DAYS tables, unless history.whole is set. */
bool history_drop_old_days(sqlite3 *db, uint32_t today, const HistoryRules *rules, Error *error);

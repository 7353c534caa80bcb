/* server/store/migrate.h
 *
 * Brings the tables of a save to this program's format. Private to store/.
 */
#pragma once
#include "store/database.h"

/* Runs the migrations that come after `format`, and then makes each table and view as it is
 * declared, so that the schema is a new save's. What a user has added stays: tables, views,
 * columns, indexes and triggers. It is one transaction. */
bool migrate(sqlite3 *db, int format, Error *error);

/* server/inspector/cells.h
 *
 * Columns and cells as JSON. Private to inspector/.
 */
#pragma once
#include "inspector/inspector.h"

/* NULL for an access table, as for one that does not exist. */
const Table *shown_table(const World *world, const char *name, Error *error);

/* Its name, type, unit, help, and range, choices or target. */
json_t *column_json(const Column *column);
json_t *cell_json(const Table *table, const Column *column, Row row);
/* Its eid, component, id and name. */
json_t *row_json(const Table *table, Row row);

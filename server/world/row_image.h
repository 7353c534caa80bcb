/* server/world/row_image.h
 *
 * One row as a JSON object, for rows that are kept outside their table: by undo, and by the
 * journal. Columns and choices go by name, so an image outlives the format that made it. It takes
 * no ROUTE or LEVELS column.
 */
#pragma once
#include "world/table.h"

/* The caller frees it. */
char *row_image(const Table *table, Row row);
/* Fills a row from an image. A column that the image lacks is left as it is, provided that 0 or
 * NULL would do for it. False, with the row half filled, if the image does not fit. */
bool row_from_image(Table *table, Row row, const char *image);

/* server/world/row_image.h
 *
 * One row as a JSON object, for rows that are kept outside their table: by undo, and by the
 * journal. Columns and choices go by name, so an image outlives the format that made it. It takes
 * no LEVELS column.
 */
#pragma once
#include "world/table.h"

struct json_t *cell_image(const Table *table, const Column *column, Row row);
/* The caller frees it. */
char *row_image(const Table *table, Row row);
/* Of just these columns, whose names end with a NULL. */
char *row_image_of(const Table *table, Row row, const char *const *columns);
/* Of just the columns in which it differs from a row of another table of the same kind. */
char *row_image_beside(const Table *table, Row row, const Table *base, Row base_row);
/* Whether the row has the image's value in each column that both have. */
bool row_matches_image(const Table *table, Row row, const char *image);
/* And the base's in the others, unless its row is NO_ROW. */
bool row_matches_image_beside(const Table *table, Row row, const char *image, const Table *base,
                              Row base_row);
/* One column's number, or 0 if the image has none. */
double image_number(const char *image, const char *column);
/* Fills a row from an image. A column that the image lacks is left as it is, provided that 0 or
 * NULL would do for it. False, with the row half filled, if the image does not fit. */
bool row_from_image(Table *table, Row row, const char *image);

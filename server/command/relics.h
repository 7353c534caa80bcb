/* server/command/relics.h
 *
 * What a deed changed, found by comparing the tables before and after it. A row is kept as a JSON
 * object of its columns. Private to command/.
 */
#pragma once
#include "world/society.h"

typedef struct Before Before;

/* Watches the tables of roads and bus lines, or else those of land. */
Before *relics_begin(const World *world, bool roads);
/* Adds a relic for each row that differs, and frees `before`. */
void relics_end(World *world, Before *before, Id deed);

/* The caller frees it. */
char *row_image(const Table *table, Row row);
/* Fills a row from an image. False, with the row half filled, if the image does not fit its
 * columns. */
bool row_from_image(Table *table, Row row, const char *image);

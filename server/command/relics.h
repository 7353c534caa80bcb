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

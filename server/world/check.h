/* server/world/check.h
 *
 * Everything that the systems take for granted. A world that passes can be ticked without
 * tripping an assertion, whoever wrote its tables.
 */
#pragma once
#include "world/world.h"

/* Takes a settled world. The error names the table, the row's id and what is wrong. */
bool world_check(const World *world, Error *error);

/* Its parts. All but the last need the rules and the styles, but no index. */
bool world_check_columns(const World *world, Error *error);
bool world_check_places(const World *world, Error *error);
bool world_check_society(const World *world, Error *error);
bool world_check_travellers(const World *world, Error *error);
bool world_check_travel(const World *world, Error *error);
bool world_check_transit(const World *world, Error *error);
/* world_open leaves this out, as a town that is being upgraded has yet to get its cars. */
bool world_check_cars(const World *world, Error *error);

/* Reports a row, and returns false. */
bool check_broken(Error *error, const Table *table, Row row, const char *what);

/* What is wrong with a row, or NULL. `seen` starts empty, and lasts from row to row. */
typedef const char *RowFault(const World *world, Row row, Map *seen);

/* Reports the first row that has a fault. */
bool check_rows(const World *world, const Table *table, RowFault *fault_of, Error *error);

/* server/world/check.h
 *
 * Everything that the systems take for granted. A world that passes can be ticked without
 * tripping an assertion, whoever wrote its tables. Needs the rules, but no index.
 */
#pragma once
#include "world/world.h"

/* The error names the table, the row's id and what is wrong. */
bool world_check(const World *world, Error *error);
/* Only what the declarations state: ranges, references and the form of each value. */
bool world_check_columns(const World *world, Error *error);

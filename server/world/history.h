/* server/world/history.h
 *
 * Lets go of the history that the save has, as far as each table's Retention allows.
 */
#pragma once
#include "schema/tables.h"

struct World;

/* Drops rows up to each table's given id from memory. */
void world_forget_history(struct World *world, const Id saved[TABLES]);

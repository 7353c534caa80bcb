/* server/world/history.h
 *
 * How much history stays in memory once the save has it: what the clients show.
 */
#pragma once
#include "schema/tables.h"

struct World;

enum {
    HISTORY_KEPT_ROWS = 50
};

/* The most rows of a history table that are kept, the newest. */
uint32_t history_kept_rows(const TableInfo *table);
/* Drops history up to each table's given id from memory, apart from those rows. The life events of
 * persons who have gone are dropped too. */
void world_forget_history(struct World *world, const Id saved[TABLES]);

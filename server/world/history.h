/* server/world/history.h
 *
 * The history tables in memory, as each one's Retention has them kept.
 */
#pragma once
#include "schema/tables.h"

struct World;

/* Drops rows up to each table's given id from memory. */
void world_forget_history(struct World *world, const Id saved[TABLES]);
/* Unless history.whole is set, drops what a game does not keep of the RECENT_DAYS tables, saved or
 * not. It looks at their days only as one begins. */
void history_forget_old_travel(struct World *world, uint32_t today, bool day_begins);

typedef struct {
    Id next_ids[TABLES];
} HistoryMark;

HistoryMark history_mark(const struct World *world);
/* Notes that this logged command wrote the rows since the mark. */
void history_attribute(struct World *world, const HistoryMark *mark, Id seq);

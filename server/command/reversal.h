/* server/command/reversal.h
 *
 * Taking a deed back, from its relics. Private to command/.
 */
#pragma once
#include "command/handlers.h"

typedef struct {
    TableId table;
    Id id;
    Change change;
    Row was;            /* In Reversal.old, unless the deed added it. */
    const char *became; /* Points into the relic table. */
} Relic;

typedef struct {
    Id deed;
    World *old; /* Only tables, of the rows as they were; their ids mean nothing. */
    VEC(Relic) relics;
    Map touched; /* One more than each relic's position, by table and id. */
} Reversal;

/* False if there is nothing to take back, or its relics are damaged. Free it either way. */
bool reversal_open(Reversal *reversal, const World *world, Row deed, Error *error);
void reversal_free(Reversal *reversal);

/* With `forced`, what has since been built along a road does not keep it. */
bool reversal_check(const Reversal *reversal, const World *world, bool forced, Error *error);
/* Leaves the world settled, and the deed with no relics. */
void reversal_apply(const Reversal *reversal, World *world);

static inline const Relic *reversal_find(const Reversal *reversal, TableId table, Id id)
{
    uint32_t position = map_get(&reversal->touched, map_key(table, id));
    return position ? &reversal->relics.items[position - 1] : NULL;
}

/* The part of those that concerns nodes, links and bans. */
bool roads_can_reverse(const Reversal *reversal, const World *world, bool forced, Error *error);
void roads_reverse(const Reversal *reversal, World *world);

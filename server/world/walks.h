/* server/world/walks.h
 *
 * A walk's halts, and the indexes of both. Its halts are added together, so their ids follow on.
 */
#pragma once
#include "world/world.h"

/* Drivers see a walker coming this long before they step out. */
enum {
    CROSSING_NOTICE_TICKS = 4
};

/* Visits a walk's halts, in the order in which it reaches them. */
#define FOR_HALTS(halt, world, walk_row)                                                           \
    for (Row halt = walk_halt_from(world, walk_row, (world)->walk.first_halt[walk_row]);           \
         halt != NO_ROW;                                                                           \
         halt = walk_halt_from(world, walk_row, (world)->walk_halt.rows.id[halt] + 1))

static inline Row walk_halt_from(const World *world, Row walk, Id id)
{
    Row halt = table_find(&world->walk_halt.rows, id);
    return halt != NO_ROW && world->walk_halt.walk[halt] == world->walk.rows.id[walk] ? halt
                                                                                      : NO_ROW;
}

static inline Points walk_path(const World *world, Row walk)
{
    return table_ring(&world->walk.rows, world->walk.path[walk]);
}

/* Enters a halt that has just been added or loaded in the indexes. */
void walk_halt_index(World *world, Row row);
/* With its halts. */
void walk_delete(World *world, Row walk);

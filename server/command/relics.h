/* server/command/relics.h
 *
 * What a deed changed, found by comparing rows before and after it. A deed's relics have
 * consecutive ids. Private to command/.
 */
#pragma once
#include "world/society.h"

typedef struct Before Before;

typedef enum {
    WATCH_ROADS,     /* And lines. */
    WATCH_TOWN,      /* Land, closures, and the districts' money and settings. */
    WATCH_DISTRICTS, /* Just the last. */
} Watch;

Before *relics_begin(const World *world, Watch watch);
/* Also watches a building's company, school and residents, and the money that closing them moves.
 */
void relics_watch_occupiers(Before *before, const World *world, Row building);
/* Adds a relic for each row that differs, and frees `before`. */
void relics_end(World *world, Before *before, Id deed);

/* The id of each deed's first relic, by the deed's id. The caller frees it. */
Map relics_by_deed(const World *world);

static inline bool table_is_of_roads(TableId table)
{
    return table == TABLE_node || table == TABLE_link || table == TABLE_turn_ban;
}

/* Each before those that refer to it. */
#define LINE_TABLES                                                                                \
    TABLE_stop, TABLE_line, TABLE_course, TABLE_course_stop, TABLE_ferry_path, TABLE_departure,    \
        TABLE_transfer

static inline bool table_is_of_lines(TableId table)
{
    static const TableId tables[] = {LINE_TABLES};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (tables[i] == table)
            return true;
    }
    return false;
}

/* From `started` on, a line's columns are what its runs count, which is no part of a deed. */
static inline bool column_is_setting(TableId table, const Column *column)
{
    return table != TABLE_line || column->offset < offsetof(LineTable, started);
}

/* Taking back what a deed did to stops, lines, courses and timetables. */
#include "command/relics.h"
#include "command/reversal.h"
#include "sim/transit/dispatch.h"
#include "sim/transit/loops.h"
#include "sim/travel/line_closing.h"
#include "world/row_image.h"
#include <string.h>

/* Whether a row will be there once the deed is undone. */
static bool will_exist(const Reversal *reversal, const World *world, TableId table, Id id)
{
    const Relic *relic = reversal_find(reversal, table, id);
    return relic && relic->change != CHANGE_ALTERED
               ? relic->change == CHANGE_REMOVED
               : table_find(world_table(world, table), id) != NO_ROW;
}

static bool check_references(const Reversal *reversal, const Relic *relic, const World *world,
                             Error *error)
{
    const Table *old = world_table(reversal->old, relic->table);
    FOR_EACH (column, old->info) {
        Id id = column->type == COLUMN_REF ? (Id)table_get_int(old, column, relic->was) : 0;
        if (id && !will_exist(reversal, world, column->target, id))
            return error_set(error, "a %s that it needs has since gone",
                             table_info(column->target)->name);
    }
    return true;
}

/* A line that format 1 closed is kept as its stops alone. The caller frees them. */
static IdList stops_of_old_loop(const Reversal *reversal)
{
    IdList stops = {0};
    if (reversal->tables[TABLE_course] || !reversal_first(reversal, TABLE_line, CHANGE_REMOVED))
        return stops;
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_stop && relic->change == CHANGE_REMOVED)
            vec_push(&stops, relic->id);
    }
    return stops;
}

static bool check_old_loop(const Reversal *reversal, const World *world, Error *error)
{
    IdList stops = stops_of_old_loop(reversal);
    PointList points = {0};
    FOR_EACH (id, &stops)
        vec_push(&points,
                 stop_position(reversal->old, reversal_find(reversal, TABLE_stop, *id)->was));
    uint32_t headway_s;
    bool ok = !stops.count || (reversal->old->line.vehicles[0]
                                   ? loop_check(world, points_of(&points), 1, &headway_s, error)
                                   : error_set(error, "its record is damaged"));
    vec_free(&points);
    vec_free(&stops);
    return ok;
}

bool lines_can_reverse(const Reversal *reversal, const World *world, Error *error)
{
    FOR_EACH (relic, &reversal->relics) {
        if (!table_is_of_lines(relic->table))
            continue;
        bool is_there = table_find(world_table(world, relic->table), relic->id) != NO_ROW;
        if (relic->change == CHANGE_REMOVED && is_there)
            return error_set(error, "the line is back already");
        if (relic->change != CHANGE_REMOVED && !is_there && relic->table != TABLE_stop)
            return error_set(error, "the line has since closed, or been changed");
        if (relic->change != CHANGE_ADDED && !check_references(reversal, relic, world, error))
            return false;
    }
    return check_old_loop(reversal, world, error);
}

/* Only the cells that the deed changed. */
static void unalter(const Reversal *reversal, const Relic *relic, Table *table, Row row)
{
    Table *old = world_table(reversal->old, relic->table);
    Row became = table_add(old);
    if (!row_from_image(old, became, relic->after))
        return;
    FOR_EACH (column, table->info) {
        if (!column_is_setting(relic->table, column) ||
            !table_cells_differ(column, old, relic->was, old, became))
            continue;
        const void *was = table_cell(old, column, relic->was);
        if (column_has_spans(column))
            *(Span *)table_cell(table, column, row) =
                table_store(table, table_span(old, *(const Span *)was), ((const Span *)was)->size);
        else
            memcpy(table_cell(table, column, row), was, column->size);
    }
}

static void take_away(World *world, TableId table, Row row)
{
    if (table == TABLE_line)
        line_close(world, row);
    else if (table == TABLE_course)
        course_close(world, row);
    else if (table == TABLE_stop)
        stop_close(world, row);
    else if (table == TABLE_departure || table == TABLE_transfer)
        table_remove(world_table(world, table), row);
}

static void put_back(const Reversal *reversal, World *world, TableId table)
{
    IdList ids = {0};
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == table && relic->change == CHANGE_REMOVED)
            vec_push(&ids, relic->id);
    }
    if (ids.count)
        table_restore_all(world_table(world, table), ids.items, ids.count);
    FOR_EACH (id, &ids) {
        Row row = relic_put_back(reversal_find(reversal, table, *id), world);
        if (table == TABLE_line)
            world->line.started[row] = false;
    }
    vec_free(&ids);
}

void lines_reverse(const Reversal *reversal, World *world)
{
    for (TableId table = 0; table < TABLES; table++) {
        if (table_is_of_lines(table))
            put_back(reversal, world, table);
    }
    transit_open(world);
    for (size_t i = reversal->relics.count; i-- > 0;) {
        const Relic *relic = &reversal->relics.items[i];
        Table *table = world_table(world, relic->table);
        Row row = table_is_of_lines(relic->table) ? table_find(table, relic->id) : NO_ROW;
        if (row != NO_ROW && relic->change == CHANGE_ADDED)
            take_away(world, relic->table, row);
        else if (row != NO_ROW && relic->change == CHANGE_ALTERED)
            unalter(reversal, relic, table, row);
    }
    IdList stops = stops_of_old_loop(reversal);
    if (stops.count)
        loop_add_course(
            world, row_of(world, line, reversal_first(reversal, TABLE_line, CHANGE_REMOVED)->id),
            &stops);
    vec_free(&stops);
    lines_start(world);
}

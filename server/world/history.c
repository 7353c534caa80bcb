#include "world/disease.h"

uint32_t history_kept_rows(const TableInfo *table)
{
    if (table == table_info(TABLE_epidemic))
        return CURVE_KEPT_ROWS;
    if (table == table_info(TABLE_life_event) || table == table_info(TABLE_infection))
        return 200000;
    return table == table_info(TABLE_daily) || table == table_info(TABLE_departed)
               ? 10000
               : HISTORY_KEPT_ROWS;
}

void world_forget_history(World *world, const Id saved[TABLES])
{
    LifeEventTable *event = &world->life_event;
    FOR_ROWS (row, event) {
        if (event->rows.id[row] <= saved[TABLE_life_event] &&
            find_of(world, person, event->person[row]) == NO_ROW)
            table_remove(&event->rows, row);
    }
    for (TableId id = 0; id < TABLES; id++) {
        Table *table = world_table(world, id);
        if (table->info->kind != TABLE_HISTORY)
            continue;
        for (Row row = table_next(table, 0);
             table->count > history_kept_rows(table->info) && table->id[row] <= saved[id];
             row = table_next(table, row))
            table_remove(table, row);
    }
    world_settle(world);
}

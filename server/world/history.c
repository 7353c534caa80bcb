#include "world/world.h"

static void forget_gone_persons(const World *world, Table *table, Id saved)
{
    const Column column = {.offset = table->info->retention.person_offset, .size = sizeof(Id)};
    for (Row row = table_next(table, 0); row < table->end && table->id[row] <= saved;
         row = table_next(table, row + 1)) {
        if (table_find(&world->person.rows, *(const Id *)table_cell(table, &column, row)) == NO_ROW)
            table_remove(table, row);
    }
}

static void forget_oldest(Table *table, Id last)
{
    for (Row row = table_next(table, 0);
         table->count > table->info->retention.rows && table->id[row] <= last;
         row = table_next(table, row))
        table_remove(table, row);
    /* The heap would otherwise wait to double before it gave anything back. */
    if (table_is_sparse(table))
        table->heap_kept = 0;
}

void world_forget_history(World *world, const Id saved[TABLES])
{
    for (TableId id = 0; id < TABLES; id++) {
        Table *table = world_table(world, id);
        const Retention *retention = &table->info->retention;
        if (table->info->kind != TABLE_HISTORY)
            continue;
        if (retention->person_offset)
            forget_gone_persons(world, table, saved[id]);
        forget_oldest(table, saved[id]);
    }
    world_settle(world);
}

static void forget_days_before(Table *table, int64_t first_day)
{
    const Column column = {.offset = table->info->retention.day_offset, .size = sizeof(uint32_t)};
    const uint32_t *days = table_cell(table, &column, 0);
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        if (days[row] < first_day)
            table_remove(table, row);
    }
}

void history_forget_old_travel(World *world, uint32_t today, bool day_begins)
{
    for (TableId id = 0; id < TABLES && !world->rules->history.whole; id++) {
        Table *table = world_table(world, id);
        const Retention *retention = &table->info->retention;
        if (retention->day_offset && day_begins)
            forget_days_before(table, (int64_t)today - world->rules->history.travel_days);
        if (retention->only_newest)
            forget_oldest(table, table->next_id);
    }
}

HistoryMark history_mark(const World *world)
{
    HistoryMark mark;
    for (TableId id = 0; id < TABLES; id++)
        mark.next_ids[id] = world_table(world, id)->next_id;
    return mark;
}

void history_attribute(World *world, const HistoryMark *mark, Id seq)
{
    for (TableId id = 0; id < TABLES; id++) {
        Table *table = world_table(world, id);
        Column column = {.offset = table->info->retention.command_offset, .size = sizeof(int64_t)};
        for (Id added = mark->next_ids[id]; column.offset && added < table->next_id; added++) {
            if (table_find(table, added) != NO_ROW)
                table_set_int(table, &column, table_row(table, added), seq);
        }
    }
}

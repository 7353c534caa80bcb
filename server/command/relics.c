#include "command/relics.h"
#include "world/row_image.h"
#include <string.h>

static const TableId road_tables[] = {TABLE_node, TABLE_link, TABLE_turn_ban, TABLE_bus_line,
                                      TABLE_bus_stop};
static const TableId land_tables[] = {TABLE_building, TABLE_plot};

struct Before {
    World *tables;
    const TableId *items;
    size_t count;
};

Before *relics_begin(const World *world, bool roads)
{
    Before *before = memory_new(1, sizeof *before);
    *before = (Before){world_new(), roads ? road_tables : land_tables,
                       roads ? COUNT_OF(road_tables) : COUNT_OF(land_tables)};
    FOR_EACH (id, before)
        table_copy(world_table(before->tables, *id), world_table(world, *id));
    return before;
}

static bool rows_differ(const Table *old, Row was, const Table *table, Row row)
{
    FOR_EACH (column, table->info) {
        const void *first = table_cell(old, column, was), *second = table_cell(table, column, row);
        if (column->type == COLUMN_TEXT ? strcmp(table_text(old, *(const Span *)first),
                                                 table_text(table, *(const Span *)second)) != 0
                                        : memcmp(first, second, column->size) != 0)
            return true;
    }
    return false;
}

static Span store_image(World *world, const Table *table, Row row)
{
    char *image = row == NO_ROW ? NULL : row_image(table, row);
    Span span = table_store_text(&world->relic.rows, image);
    free(image);
    return span;
}

static void keep(World *world, Id deed, const Table *old, Row was, const Table *table, Row now)
{
    RelicTable *relic = &world->relic;
    Row row = table_add(&relic->rows);
    relic->deed[row] = deed;
    relic->table_name[row] = table_store_text(&relic->rows, table->info->name);
    relic->row_id[row] = was == NO_ROW ? table->id[now] : old->id[was];
    relic->change[row] =
        was == NO_ROW ? CHANGE_ADDED : (now == NO_ROW ? CHANGE_REMOVED : CHANGE_ALTERED);
    relic->was[row] = store_image(world, old, was);
    relic->became[row] = store_image(world, table, now);
}

void relics_end(World *world, Before *before, Id deed)
{
    FOR_EACH (id, before) {
        const Table *old = world_table(before->tables, *id), *table = world_table(world, *id);
        /* Other rows change of their own accord, and only come or go by a deed. */
        bool steady = *id == TABLE_node || *id == TABLE_link || *id == TABLE_turn_ban;
        for (Row was = table_next(old, 0); was < old->end; was = table_next(old, was + 1)) {
            Row now = table_find(table, old->id[was]);
            if (now == NO_ROW || (steady && rows_differ(old, was, table, now)))
                keep(world, deed, old, was, table, now);
        }
        for (Row now = table_next(table, 0); now < table->end; now = table_next(table, now + 1)) {
            if (table->id[now] >= old->next_id)
                keep(world, deed, old, NO_ROW, table, now);
        }
    }
    world_free(before->tables);
    free(before);
}

#include "world/reload.h"
#include <string.h>

static void copy_rows(Table *copy, const Table *table)
{
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        copy->next_id = table->id[row];
        Row added = table_add(copy);
        FOR_EACH (column, table->info) {
            const void *cell = table_cell(table, column, row);
            Span span;
            if (column_has_spans(column)) {
                span = *(const Span *)cell;
                span = table_store(copy, table_span(table, span), span.size);
                cell = &span;
            }
            memcpy(table_cell(copy, column, added), cell, column->size);
        }
    }
    copy->next_id = table->next_id;
    copy->heap_kept = copy->heap.count;
}

World *world_reload_tables(const World *world, bool with_history)
{
    World *copy = world_new();
    for (TableId id = 0; id < TABLES; id++) {
        TableKind kind = table_info(id)->kind;
        if (kind == TABLE_STATE || (kind == TABLE_HISTORY && with_history))
            copy_rows(world_table(copy, id), world_table(world, id));
    }
    return copy;
}

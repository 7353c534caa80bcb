#include "store/access_change.h"
#include <string.h>

int64_t access_revision(const World *world)
{
    return world->identity.rows.count ? world->identity.revision[0] : 0;
}

/* Cells follow one another as memory holds them, and text ends with its NUL. */
static void pack_row(Text *cells, const Table *table, Row row)
{
    FOR_EACH (column, table->info) {
        assert(column->type == COLUMN_TEXT || !column_has_spans(column));
        const void *cell = table_cell(table, column, row);
        size_t size = column->size, at = cells->count;
        if (column->type == COLUMN_TEXT) {
            cell = table_text(table, *(const Span *)cell);
            size = strlen(cell) + 1;
        }
        vec_resize(cells, at + size);
        memcpy(cells->items + at, cell, size);
    }
}

static bool unpack_row(const Text *cells, Table *table, Row row)
{
    size_t at = 0;
    FOR_EACH (column, table->info) {
        const char *value = cells->items + at;
        bool text = column->type == COLUMN_TEXT;
        at += text ? strnlen(value, cells->count - at) + 1 : column->size;
        if (at > cells->count)
            return false;
        if (text)
            *(Span *)table_cell(table, column, row) = table_store_text(table, value);
        else
            memcpy(table_cell(table, column, row), value, column->size);
    }
    return at == cells->count;
}

void access_change_note(AccessChanges *changes, World *world, const Table *table, Id id)
{
    assert(table->info->kind == TABLE_ACCESS);
    AccessChange change = {++world->identity.revision[0], table->info->name, id, {0}};
    Row row = table_find(table, id);
    if (row != NO_ROW)
        pack_row(&change.cells, table, row);
    vec_push(changes, change);
}

static bool repeat_in(Table *table, const AccessChange *change)
{
    Row row = table_find(table, change->id);
    if (change->cells.count == 0) {
        if (row != NO_ROW)
            table_remove(table, row);
        return true;
    }
    /* An older row that is missing was deleted by hand. */
    if (row == NO_ROW && change->id < table->next_id)
        return true;
    if (row == NO_ROW) {
        table->next_id = change->id;
        row = table_add(table);
    }
    return unpack_row(&change->cells, table, row);
}

bool access_change_repeat(World *world, const AccessChange *change, Error *error)
{
    for (TableId id = 0; change->table && change->id < INT32_MAX && id < TABLES; id++) {
        Table *table = world_table(world, id);
        if (table->info->kind == TABLE_ACCESS && strcmp(table->info->name, change->table) == 0 &&
            repeat_in(table, change) && world->identity.rows.count > 0) {
            world->identity.revision[0] = change->revision;
            return true;
        }
    }
    return error_set(error, "access change %lld is damaged", (long long)change->revision);
}

void access_changes_free(AccessChanges *changes)
{
    FOR_EACH (change, changes)
        vec_free(&change->cells);
    vec_free(changes);
}

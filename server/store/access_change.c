#include "store/access_change.h"
#include "world/row_image.h"
#include <string.h>

int64_t access_revision(const World *world)
{
    return world->identity.rows.count ? world->identity.revision[0] : 0;
}

void access_change_note(AccessChanges *changes, World *world, const Table *table, Id id)
{
    assert(table->info->kind == TABLE_ACCESS);
    AccessChange change = {++world->identity.revision[0], table->info->name, id, NULL};
    Row row = table_find(table, id);
    if (row != NO_ROW)
        change.image = row_image(table, row);
    vec_push(changes, change);
}

static bool repeat_in(Table *table, const AccessChange *change)
{
    Row row = table_find(table, change->id);
    if (!change->image) {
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
    return row_from_image(table, row, change->image);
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
        free(change->image);
    vec_free(changes);
}

/* server/store/access_change.h
 *
 * A change to one row of an access table, as the journal keeps it: the row's new cells, whatever
 * made them so. Changes are numbered by identity.revision, so the world needs its identity row.
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

typedef struct {
    int64_t revision;
    const char *table; /* Borrowed. */
    Id id;
    Text cells; /* Empty if the row was removed. */
} AccessChange;

typedef VEC(AccessChange) AccessChanges;

/* 0 for a town that has never been hosted. */
int64_t access_revision(const World *world);
/* Notes a row as it now is, or that it is gone. */
void access_change_note(AccessChanges *changes, World *world, const Table *table, Id id);
bool access_change_repeat(World *world, const AccessChange *change, Error *error);
void access_changes_free(AccessChanges *changes);

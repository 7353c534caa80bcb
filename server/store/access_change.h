/* server/store/access_change.h
 *
 * A change to one row of an access table, as the journal keeps it: the row's new cells, whatever
 * made them so. Changes are numbered by identity.revision, so the world needs its identity row.
 */
#pragma once
#include "world/world.h"

typedef struct {
    int64_t revision;
    const char *table; /* Borrowed. */
    Id id;
    char *image; /* As row_image gives it; NULL if the row was removed. */
} AccessChange;

typedef VEC(AccessChange) AccessChanges;

/* 0 for a town that has never been hosted. */
int64_t access_revision(const World *world);
/* Notes a row as it now is, or that it is gone. */
void access_change_note(AccessChanges *changes, World *world, const Table *table, Id id);
bool access_change_repeat(World *world, const AccessChange *change, Error *error);
/* The image of a row that a journal of format 1 holds, as memory then did; or NULL if it is
 * damaged. The caller frees it. */
char *access_image_from_format_1(const char *table, const uint8_t *cells, size_t size);
void access_changes_free(AccessChanges *changes);

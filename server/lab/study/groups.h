/* server/lab/study/groups.h
 *
 * A town's residents by district, age and income. Each stays in the groups in which they were when
 * these were made, so that nobody wins by moving or growing older.
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

typedef enum {
    BY_DISTRICT,
    BY_AGE,
    BY_INCOME,
    GROUPINGS
} Grouping;

enum {
    AGE_GROUPS = 4,
    INCOME_GROUPS = 5,
    GROUPS = DISTRICTS_MAX + AGE_GROUPS + INCOME_GROUPS,
};

typedef struct {
    uint16_t of[GROUPINGS]; /* Each under GROUPS. */
} Membership;

typedef struct {
    const World *town;   /* Borrowed. */
    Membership *members; /* By its person's row. */
    uint32_t sizes[GROUPS];
} Groups;

Groups groups_of(const World *town);
void groups_free(Groups *groups);
/* NULL for one who was not there. */
const Membership *groups_find(const Groups *groups, Id person);

Grouping grouping_of(size_t group);
/* Such as "Altstadt" or "ages 18 to 29", for the caller to free. The group must have members. */
char *group_name(const Groups *groups, size_t group);

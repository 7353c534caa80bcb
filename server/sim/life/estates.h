/* server/sim/life/estates.h
 *
 * What becomes of the savings, buildings and purses of those who die or leave. The dead leave all
 * to their partner or, with none, equally to their children, and otherwise to the district.
 * Emigrants sell up and take it with them. A zeroed Estates has none.
 */
#pragma once
#include "sim/economy/market.h"

typedef struct {
    Id person, partner;
    Row household;
    Fate fate;
    char *name;
    int64_t cents; /* At the bank. */
    Rows heirs;
} Estate;

typedef VEC(Estate) Estates;

/* Just before life_end. */
void estates_open(Estates *estates, const World *world, Row person_row, Fate fate);
/* Before households_tidy. It frees them. */
void estates_settle(Estates *estates, World *world);

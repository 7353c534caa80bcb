/* server/sim/economy/player_firms.h
 *
 * The size of each player's firm, from one pass over the companies.
 */
#pragma once
#include "world/society.h"

typedef struct {
    Row head; /* Only if it has sites. */
    uint32_t sites, staff;
    uint32_t tier;       /* The highest of its processes'. */
    double profit_cents; /* In a day, lately. */
} FirmTotals;

/* By row of entrepreneur, with one to spare. The caller frees them. */
FirmTotals *player_firms_total(const World *world);
/* A single one's. The entrepreneur may be NO_ROW. */
FirmTotals player_firm_total(const World *world, Row entrepreneur);

/* server/game/business/limits.h
 *
 * The one thing that most holds a company back today, and what its player could do about it.
 */
#pragma once
#include "world/society.h"

typedef struct {
    /* money, roads, inputs, staff, harvest, room, costs or custom */
    const char *kind;
    bool is_trouble; /* If not, it only keeps the company from growing faster. */
    char text[240];
    Cause cause;     /* Where the why-chain begins, or NO_CAUSE. */
    char remedy[80]; /* A command or a question as a player would type it, or empty. */
} CompanyLimit;

/* The company must make something. */
CompanyLimit company_limit(const World *world, Row row);

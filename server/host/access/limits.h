/* server/host/access/limits.h
 *
 * How fast a guest may act: a burst at once, and then so many a second. docs/hosting.md states
 * them.
 */
#pragma once
#include "common/error.h"

typedef enum {
    LIMIT_COMMANDS,
    LIMIT_SKETCHES, /* Each uses up as much as 100 commands. */
    LIMIT_QUESTIONS,
    LIMIT_CHAT,
    LIMIT_JOINS,
    LIMIT_NAMES,
    LIMIT_PAGES,
} Limit;

/* Counts one act, or refuses it. `owed_s` starts at 0, and is the time until which earlier acts
 * have used up the steady rate. */
bool rate_allows(double *owed_s, int burst, int per_s);
/* Likewise, at one of the rates above. */
bool limit_allows(Limit limit, double *owed_s, Error *error);

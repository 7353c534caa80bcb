/* server/lab/time/what_if.h
 *
 * Runs a town ahead with a sketch of changes, beside a copy without them.
 */
#pragma once
#include "base/progress.h"
#include "command/command.h"
#include <jansson.h>

enum {
    SKETCH_MAX_COMMANDS = 50
};

typedef struct {
    const char *sketch; /* Commands, as orders_next reads them. */
    Player player;      /* Who would give them, and pay. */
    int64_t days;
    double seconds; /* After this long it stops at the last midnight that both have reached. */
    int threads;
} WhatIf;

/* Whether every command of a sketch is well formed. */
bool sketch_check(const char *sketch, Error *error);
/* Uses up the world. Returns a table as query_run does, of measure, unit, without, with,
 * difference and verdict, with the `days` that were run. */
json_t *what_if_run(World *world, const WhatIf *what_if, Progress *progress, Error *error);

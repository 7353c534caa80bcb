/* server/lab/time/what_if.h
 *
 * Runs a town ahead with a sketch of changes, beside a copy without them.
 */
#pragma once
#include "base/progress.h"
#include "lab/time/sketch.h"

typedef struct {
    const Sketch *sketch;
    Player player; /* Who would give them, and pay. */
    int64_t days;
    double seconds; /* After this long it stops at the last midnight that both have reached. */
    int threads;
} WhatIf;

/* Uses up the world. Returns a table as query_run does, of measure, unit, without, with,
 * difference and verdict, with the `days` that were run. */
json_t *what_if_run(World *world, const WhatIf *what_if, Progress *progress, Error *error);

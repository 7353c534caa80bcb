/* server/cli/moment.h
 *
 * A time in a town's past, as --tick or --day names it.
 */
#pragma once
#include "run/town.h"

typedef struct {
    int64_t tick, day; /* -1 unless given; with neither, it is the present. */
} Moment;

/* Refuses one that a replay cannot reach. */
bool moment_find(Moment moment, const TownCopy *town, int64_t *tick, Error *error);

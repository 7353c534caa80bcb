/* server/view/status.h
 *
 * What a running server adds to the world's own state.
 */
#pragma once
#include "protocol/wire.h"

typedef struct {
    int64_t ticks_per_s;
    const char *warning;
    const PlayerRow *players; /* In order of id. */
    size_t player_count;
} ServerStatus;

/* server/view/status.h
 *
 * What a running server adds to the world's own state.
 */
#pragma once
#include "protocol/wire.h"

/* A row of a layer that the world knows nothing of. */
typedef struct {
    Layer layer;
    union {
        PlayerRow player;
        CursorRow cursor;
        PingRow ping;
        MotionRow motion; /* Only its id and its forecast. */
    } as;
} ServerRow;

typedef struct {
    int64_t ticks_per_s;
    const char *warning;
    const ServerRow *items; /* Each layer's in order of id. */
    size_t count;
    double slowed_ticks_per_s; /* 0 while the machine keeps up. */
    bool fresh;                /* Whether slow layers must catch up in this frame. */
} ServerStatus;

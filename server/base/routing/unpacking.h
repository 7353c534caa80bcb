/* server/base/routing/unpacking.h
 *
 * Turns shortcuts back into arcs. Private to base/routing/.
 */
#pragma once
#include "base/routing/metric.h"

#define NO_HOP UINT32_MAX

/* A way through a cell's matrix or, with NO_CELL, an arc. */
typedef struct {
    uint32_t cell;
    union {
        struct {
            uint16_t row, column;
        };
        uint32_t arc;
    };
    uint32_t cost;
    uint32_t next; /* The hop after it on the path. */
} Hop;

typedef VEC(Hop) Hops;

/* Lists the arcs of the path that starts with a hop. False if two ways cost the same. */
bool hops_unpack(Hops *hops, uint32_t first, const Hierarchy *hierarchy, const Metric *metric,
                 GraphPath *path);

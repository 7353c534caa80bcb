/* server/base/routing/metric.h
 *
 * A hierarchy's matrices for one set of costs. Each holds the cheapest way from a row's vertex to
 * a column's that keeps to its cell and those below. A zeroed Metric needs metric_reset.
 */
#pragma once
#include "base/routing/hierarchy.h"

typedef struct {
    VEC(uint32_t) costs;
    VEC(bool) stale;   /* By cell. */
    uint64_t stale_ns; /* About how long metric_refresh will take; 0 once it is not needed. */
} Metric;

/* After the hierarchy has been built. */
void metric_reset(Metric *metric, const Hierarchy *hierarchy);
/* The cost of leaving a vertex has changed. */
void metric_touch(Metric *metric, const Hierarchy *hierarchy, const Digraph *graph,
                  uint32_t vertex);
void metric_refresh(Metric *metric, const Hierarchy *hierarchy, const Digraph *graph,
                    const Costs *costs);
void metric_free(Metric *metric);

/* Lowers each of `best` to `before` and the matching cost of a row, in whole vectors. */
static inline __attribute__((always_inline)) void
relax_row(uint32_t *restrict best, const uint32_t *restrict row, uint32_t before, size_t count)
{
    for (size_t at = 0; at < count; at += VECTOR_COSTS) {
        for (size_t i = 0; i < VECTOR_COSTS; i++) {
            uint32_t cost = before + row[at + i];
            best[at + i] = cost < best[at + i] ? cost : best[at + i];
        }
    }
}

/* In whole vectors too. */
static inline __attribute__((always_inline)) void clear_row(uint32_t *row, size_t count)
{
    for (size_t at = 0; at < count; at += VECTOR_COSTS) {
        for (size_t i = 0; i < VECTOR_COSTS; i++)
            row[at + i] = NO_WAY;
    }
}

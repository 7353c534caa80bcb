/* server/base/distribution.h
 *
 * How whole numbers are spread, worked out exactly in time that is linear in their count.
 */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* A percentile is the least value that so many in 100 do not exceed. */
typedef struct {
    int64_t mean, p10, p25, median, p75, p90, p99;
    double gini, top_tenth_share; /* Both 0 unless the total is positive. */
} Distribution;

/* All zeros for no values. It leaves the values in no particular order, or overwritten. */
Distribution distribution_of(int64_t *values, size_t count);

#include "base/distribution.h"
#include "common/memory.h"
#include <math.h>

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
};

/* Returns whichever of the two arrays ends up with the values in rising order. */
static int64_t *radix_sort(int64_t *from, int64_t *to, size_t count)
{
    int64_t low = from[0], high = from[0];
    for (size_t i = 1; i < count; i++) {
        low = from[i] < low ? from[i] : low;
        high = from[i] > high ? from[i] : high;
    }
    uint64_t base = (uint64_t)low, span = (uint64_t)high - base;
    for (int shift = 0; shift < 64 && span >> shift; shift += DIGIT_BITS) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(((uint64_t)from[i] - base) >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[(((uint64_t)from[i] - base) >> shift) % DIGITS]++] = from[i];
        int64_t *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static int64_t percentile(const int64_t *sorted, size_t count, size_t percent)
{
    return sorted[(count * percent + 99) / 100 - 1];
}

Distribution distribution_of(int64_t *values, size_t count)
{
    if (!count)
        return (Distribution){0};
    int64_t *spare = memory_new(count, sizeof *spare);
    const int64_t *sorted = radix_sort(values, spare, count);
    double total = 0, by_rank = 0, top = 0;
    for (size_t i = 0; i < count; i++) {
        total += (double)sorted[i];
        by_rank += (2 * (double)i + 1 - (double)count) * (double)sorted[i];
        top += i >= count * 9 / 10 ? (double)sorted[i] : 0;
    }
    Distribution result = {
        .mean = llround(total / (double)count),
        .p10 = percentile(sorted, count, 10),
        .p25 = percentile(sorted, count, 25),
        .median = percentile(sorted, count, 50),
        .p75 = percentile(sorted, count, 75),
        .p90 = percentile(sorted, count, 90),
        .p99 = percentile(sorted, count, 99),
        .gini = total > 0 && by_rank > 0 ? by_rank / (double)count / total : 0,
        .top_tenth_share = total > 0 ? top / total : 0,
    };
    free(spare);
    return result;
}

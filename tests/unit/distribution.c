#include "base/distribution.h"
#include "base/luck.h"
#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum {
    VALUES_MAX = 120
};

static void assert_percentile(const int64_t *values, size_t count, int64_t found, size_t percent)
{
    size_t below = 0, up_to = 0;
    for (size_t i = 0; i < count; i++) {
        below += values[i] < found;
        up_to += values[i] <= found;
    }
    cr_assert_lt(100 * below, percent * count);
    cr_assert_geq(100 * up_to, percent * count);
}

Test(distribution, agrees_with_the_definitions_for_values_of_any_size_and_sign)
{
    for (uint64_t round = 0; round < 300; round++) {
        Luck luck = luck_for(1, "distribution", round, 0);
        size_t count = 1 + luck_below(&luck, VALUES_MAX);
        double span = ldexp(1, (int)luck_below(&luck, 52)), total = 0, gaps = 0;
        int64_t values[VALUES_MAX], copy[VALUES_MAX];
        for (size_t i = 0; i < count; i++) {
            values[i] = (int64_t)((luck_share(&luck) - 0.2) * span);
            total += (double)values[i];
            for (size_t other = 0; other < i; other++)
                gaps += fabs((double)(values[i] - values[other]));
        }
        memcpy(copy, values, count * sizeof *values);

        Distribution found = distribution_of(copy, count);

        assert_percentile(values, count, found.p10, 10);
        assert_percentile(values, count, found.p25, 25);
        assert_percentile(values, count, found.median, 50);
        assert_percentile(values, count, found.p75, 75);
        assert_percentile(values, count, found.p90, 90);
        assert_percentile(values, count, found.p99, 99);
        double gini = total > 0 ? gaps / (double)count / total : 0;
        cr_assert_float_eq(found.gini, gini, 1e-6 * (1 + gini), "round %d", (int)round);
    }
}

Test(distribution, one_in_ten_who_has_everything_and_nobody_at_all)
{
    Distribution found = distribution_of((int64_t[10]){[3] = 500}, 10);
    cr_assert_eq(found.mean, 50);
    cr_assert_float_eq(found.gini, 0.9, 1e-12);
    cr_assert_float_eq(found.top_tenth_share, 1, 1e-12);
    cr_assert_eq(distribution_of(NULL, 0).p99, 0);
}

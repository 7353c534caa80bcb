#include "base/approach.h"
#include "base/vectorised.h"

/* The square of a nanometre a second. Two that close more slowly keep their distance. */
#define STILL 1e-18

VECTORISED static void test_pairs(Flight own, FlightArrays others, size_t count,
                                  double *restrict time_s, double *restrict distance_m)
{
    for (size_t i = 0; i < count; i++) {
        Flight other = {{others.x[i], others.y[i], others.z[i]},
                        {others.vx[i], others.vy[i], others.vz[i]},
                        others.since_s[i]};
        double start_s = most(own.since_s, other.since_s);
        Vector apart = vector_sub(flight_at(&other, start_s), flight_at(&own, start_s));
        Vector drift = vector_sub(other.velocity, own.velocity);
        double squared = vector_dot(drift, drift);
        double after_s = most(-vector_dot(apart, drift), 0) / most(squared, STILL);
        after_s = squared > STILL ? after_s : 0;
        time_s[i] = start_s + after_s;
        distance_m[i] = vector_length(vector_along(apart, drift, after_s));
    }
}

void approach_test(const Flight *own, const FlightArrays *others, size_t count,
                   double *restrict time_s, double *restrict distance_m)
{
    test_pairs(*own, *others, count, time_s, distance_m);
}

void batch_test(FlightBatch *batch, const Flight *own)
{
    FlightArrays others = {batch->x,  batch->y,  batch->z,      batch->vx,
                           batch->vy, batch->vz, batch->since_s};
    approach_test(own, &others, batch->count, batch->time_s, batch->distance_m);
}

/* server/base/approach.h
 *
 * The pair test: when two things at constant velocity are nearest, and how near. It is a pure
 * function over plain arrays, with no branch, and knows nothing of how its pairs were chosen.
 */
#pragma once
#include "base/space.h"

typedef struct {
    Vector at, velocity;
    double since_s; /* When it was `at`. */
} Flight;

typedef struct {
    const double *x, *y, *z, *vx, *vy, *vz, *since_s;
} FlightArrays;

/* Tests one flight against `count` others, each from the later of the two `since_s` onward. Two
 * that keep their distance, or are parting, are nearest at that start. A pair gives the same bits
 * whichever of them is `own`. */
void approach_test(const Flight *own, const FlightArrays *others, size_t count,
                   double *restrict time_s, double *restrict distance_m);

static inline Vector flight_at(const Flight *flight, double time_s)
{
    return vector_along(flight->at, flight->velocity, time_s - flight->since_s);
}

enum {
    BATCH_FLIGHTS = 64
};

/* Gathers scattered flights for the test. Only `count` needs a first value. */
typedef struct {
    size_t count;
    double x[BATCH_FLIGHTS], y[BATCH_FLIGHTS], z[BATCH_FLIGHTS];
    double vx[BATCH_FLIGHTS], vy[BATCH_FLIGHTS], vz[BATCH_FLIGHTS], since_s[BATCH_FLIGHTS];
    double time_s[BATCH_FLIGHTS], distance_m[BATCH_FLIGHTS];
} FlightBatch;

static inline void batch_add(FlightBatch *batch, const Flight *flight)
{
    size_t i = batch->count++;
    batch->x[i] = flight->at.x;
    batch->y[i] = flight->at.y;
    batch->z[i] = flight->at.z;
    batch->vx[i] = flight->velocity.x;
    batch->vy[i] = flight->velocity.y;
    batch->vz[i] = flight->velocity.z;
    batch->since_s[i] = flight->since_s;
}

/* Fills in `time_s` and `distance_m`. */
void batch_test(FlightBatch *batch, const Flight *own);

/* server/sim/travel/riding/ride_matrix.h
 *
 * Times between many places by transit, from door to door.
 */
#pragma once
#include "base/routing/tree.h"
#include "sim/travel/riding/stop_times.h"

/* Nothing that takes longer than this counts as a way. */
#define RIDE_MATRIX_LIMIT_S (4 * 3600.0)

typedef struct {
    const World *world;
    RidePlanner planner;
    int64_t tick;
    VEC(StopWalks) walks; /* By place. */
} RideMatrix;

/* For those who leave at a tick of today or tomorrow. The world must then stay as it is. */
RideMatrix ride_matrix_new(const World *world, Points places, int64_t tick);
void ride_matrix_free(RideMatrix *matrix);
/* Given the walks from one place to each, puts a way by transit wherever that is sooner, and fills
 * `changes`. Rows may be found side by side, each thread with a router of its own. */
void ride_matrix_row(const RideMatrix *matrix, Router *router, size_t index, PathSums *row,
                     uint32_t *changes);

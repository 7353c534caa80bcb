/* server/base/raptor/raptor.h
 *
 * The round-based search of Delling, Pajor and Werneck. After k rounds, each stop has the earliest
 * time at which one can alight there after at most k rides.
 */
#pragma once
#include "base/raptor/trips.h"

#define NO_RIDE UINT32_MAX

/* A stop, and the walk between it and a door. */
typedef struct {
    uint32_t stop;
    int32_t time;
} StopWalk;

typedef VEC(StopWalk) StopWalks;

typedef struct {
    uint32_t before; /* The ride before it, or NO_RIDE. */
    int32_t walk;    /* From that, or from the door. */
    uint32_t trip;
    uint16_t on, off; /* Positions along it. */
} Ride;

typedef struct {
    int32_t ready, walk;
    uint32_t before;
    int32_t arrival;
    uint32_t ride;                      /* That gives `arrival`. */
    uint8_t ready_round, arrival_round; /* The round that may use each, and that found it. */
} StopLabel;

/* A zeroed Raptor is ready. */
typedef struct {
    const TripIndex *trips;
    int32_t longest_wait, start;
    uint8_t round;
    VEC(StopLabel) labels; /* By stop. */
    VEC(Ride) rides;
    VEC(uint32_t) readied, reached; /* The stops that this round starts from, and has improved. */
    VEC(uint32_t) touched, queue;
    VEC(uint32_t) first_position, last_position; /* By group, and one more; or 0. */
} Raptor;

/* From a door at a time. Unless the wait is TIME_NEVER, results may miss a way that waits less. */
void raptor_begin(Raptor *raptor, const TripIndex *trips, int32_t time, const StopWalks *walks,
                  int32_t longest_wait);
/* One more ride, up to 255, for arrivals before `bound`. With `ends`, it may leave out any other
 * stop, and must be the last. False if no stop was improved. */
bool raptor_round(Raptor *raptor, int32_t bound, const StopWalks *ends);
void raptor_free(Raptor *raptor);

static inline const TimedCall *ride_call(const TripIndex *trips, const Ride *ride,
                                         uint32_t position)
{
    return &trips->calls.items[trips->trips.items[ride->trip].first_call + position];
}

static inline int32_t ride_leaves(const TripIndex *trips, const Ride *ride)
{
    return trips->trips.items[ride->trip].start + ride_call(trips, ride, ride->on)->leave;
}

static inline int32_t ride_arrives(const TripIndex *trips, const Ride *ride)
{
    return trips->trips.items[ride->trip].start + ride_call(trips, ride, ride->off)->arrive;
}

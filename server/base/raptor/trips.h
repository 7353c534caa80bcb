/* server/base/raptor/trips.h
 *
 * A timetable as RAPTOR reads it. Times are in any one whole unit. Add the calls, the trips and the
 * footpaths, then index them. A zeroed TripIndex is empty.
 */
#pragma once
#include "common/memory.h"
#include <stdbool.h>
#include <stdint.h>

/* Later than anything, and two such add up without overflow. */
#define TIME_NEVER (INT32_MAX / 2)

typedef struct {
    uint32_t stop;
    int32_t arrive, leave; /* From the trip's start, and never falling. */
    bool boards, alights;
} TimedCall;

/* TripIndex with the same running times share their calls. */
typedef struct {
    int32_t start;
    uint32_t first_call, call_count;
} TimedTrip;

/* A change: from leaving one vehicle to being ready for another, at the same stop or not. One who
 * changes takes exactly one. */
typedef struct {
    uint32_t from, to;
    int32_t time;
} Footpath;

/* TripIndex that make the same calls, and of which none overtakes another, in order. */
typedef struct {
    uint32_t first_trip, trip_count;
    int32_t last_leave;
} TripGroup;

typedef struct {
    uint32_t group, position;
} GroupCall;

typedef struct {
    uint32_t stop_count;
    VEC(TimedCall) calls;
    VEC(TimedTrip) trips;
    VEC(Footpath) footpaths; /* In order of `from`. */

    VEC(TripGroup) groups;
    VEC(GroupCall) stop_calls;
    uint32_t *first_stop_call, *first_footpath; /* By stop, and one more. */
} TripIndex;

/* It reorders the trips. */
void trips_index(TripIndex *trips);
void trips_free(TripIndex *trips);

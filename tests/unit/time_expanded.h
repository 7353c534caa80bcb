/* tests/unit/time_expanded.h
 *
 * The plain way to search a timetable: a graph with a vertex for each departure, each wait for one
 * and each arrival. It reads only the calls, trips and footpaths that a TripIndex was given.
 */
#pragma once
#include "base/raptor/raptor.h"

typedef struct {
    uint32_t stop;
    int32_t time;
    TimedTrip trip;
    uint32_t position;
} DepartureEvent;

typedef struct {
    const TripIndex *trips;
    VEC(DepartureEvent) departures; /* In order of stop and time, so each waits for the next. */
    int32_t *arrivals;
} TimeExpanded;

TimeExpanded time_expanded_new(const TripIndex *trips);
/* By stop: the earliest that one can alight after at most so many rides, or TIME_NEVER. */
const int32_t *time_expanded_search(TimeExpanded *graph, int32_t time, const StopWalks *walks,
                                    uint32_t rides);
void time_expanded_free(TimeExpanded *graph);

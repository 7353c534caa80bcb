/* server/sim/travel/riding/stop_times.h
 *
 * The soonest that transit gets one from a point to every stop, by the timetable alone: with any
 * number of changes, and however long the waits.
 */
#pragma once
#include "sim/travel/riding/planner.h"

/* Of the way to a stop, from the start. */
typedef struct {
    int32_t ticks; /* TIME_NEVER if there is none. */
    uint32_t rides;
    double metres;
} StopTime;

/* Searches from the stops of `walks`, for arrivals within the limit. */
void stop_times_find(RideSearch *search, const RidePlanner *planner, const StopWalks *walks,
                     int64_t tick, int32_t limit_ticks);
/* By planned stop, until the next search. It takes a ride to get there. */
int32_t stop_ticks(const RideSearch *search, uint32_t stop);
StopTime stop_time(const RideSearch *search, const RidePlanner *planner, uint32_t stop);

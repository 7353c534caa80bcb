#include "sim/travel/riding/stop_times.h"

void stop_times_find(RideSearch *search, const RidePlanner *planner, const StopWalks *walks,
                     int64_t tick, int32_t limit_ticks)
{
    Raptor *raptor = &search->raptor;
    int32_t start = (int32_t)(tick - planner->stamp.midnight);
    raptor_begin(raptor, &planner->trips, start, walks, TIME_NEVER);
    bool improved = walks->count;
    while (improved && raptor->round < UINT8_MAX - 1)
        improved =
            raptor_round(raptor, (int32_t)least(start + 1.0 + limit_ticks, TIME_NEVER), NULL);
}

int32_t stop_ticks(const RideSearch *search, uint32_t stop)
{
    int32_t arrival = search->raptor.labels.items[stop].arrival;
    return arrival == TIME_NEVER ? TIME_NEVER : arrival - search->raptor.start;
}

StopTime stop_time(const RideSearch *search, const RidePlanner *planner, uint32_t stop)
{
    const Raptor *raptor = &search->raptor;
    const PlannerStamp *stamp = &planner->stamp;
    StopTime time = {.ticks = stop_ticks(search, stop)};
    for (uint32_t index = time.ticks == TIME_NEVER ? NO_RIDE : raptor->labels.items[stop].ride;
         index != NO_RIDE; time.rides++) {
        const Ride *ride = &raptor->rides.items[index];
        const PlannedCall *calls =
            &planner->calls.items[planner->trips.trips.items[ride->trip].first_call];
        double walk_s = ride->walk * TICK_S - (ride->before == NO_RIDE ? 0 : stamp->change_s);
        time.metres += calls[ride->off].along_m - calls[ride->on].along_m +
                       most(walk_s, 0) * stamp->walk_m_per_s;
        index = ride->before;
    }
    return time;
}

/* Compares the transit planner's arrivals with those of a plain search, on a save's timetable. */
#include "sim/travel/riding/stop_times.h"
#include "sim/travel/walking.h"
#include "store/save.h"
#include "tests/unit/time_expanded.h"
#include <stdio.h>

enum {
    SEARCHES = 300
};

static void compare(const World *world)
{
    const RidePlanner *planner = planner_refresh(world);
    const TripIndex *trips = &planner->trips;
    TimeExpanded plain = time_expanded_new(trips);
    Router router = {0};
    RideSearch *search = ride_search(&router);
    size_t reached = 0, changed = 0, different = 0;
    Luck luck = {1};
    for (int i = 0; i < SEARCHES && trips->trips.count; i++) {
        const TimedTrip *trip =
            &trips->trips.items[luck_below(&luck, (uint32_t)trips->trips.count)];
        const TimedCall *call =
            &trips->calls.items[trip->first_call + luck_below(&luck, trip->call_count)];
        int32_t time = trip->start - (int32_t)luck_below(&luck, 3600);
        stop_walks_find(search, planner, world,
                        foothold_at(world, planner->stops.items[call->stop].at), &search->starts);
        stop_times_find(search, planner, &search->starts, planner->stamp.midnight + time,
                        TIME_NEVER);
        const int32_t *arrivals = time_expanded_search(&plain, time, &search->starts, UINT32_MAX);
        for (uint32_t stop = 0; stop < trips->stop_count; stop++) {
            StopTime found = stop_time(search, planner, stop);
            different +=
                (found.ticks == TIME_NEVER ? TIME_NEVER : time + found.ticks) != arrivals[stop];
            reached += found.rides > 0;
            changed += found.rides > 1;
        }
    }
    printf("{\"reached\": %zu, \"changed\": %zu, \"different\": %zu}\n", reached, changed,
           different);
    router_free(&router);
    time_expanded_free(&plain);
}

int main(int argc, char **argv)
{
    Error error = {"give a save"};
    Save *save = argc == 2 ? save_open(argv[1], SAVE_READ, &error) : NULL;
    World *world = save ? save_load(save, NULL, &error) : NULL;
    bool ok = world;
    if (ok)
        compare(world);
    else
        fprintf(stderr, "%s\n", error.text);
    world_free(world);
    if (save)
        save_close(save);
    return !ok;
}

#include "sim/travel/riding/ride_matrix.h"
#include "sim/travel/walking.h"
#include "world/transit.h"

RideMatrix ride_matrix_new(const World *world, Points places, int64_t tick)
{
    RideMatrix matrix = {world, .tick = tick};
    planner_build(&matrix.planner, world, world_day(world) + (tick >= tick_today(world, 24 * 60)));
    Router router = {0};
    FOR_EACH (place, &places) {
        StopWalks walks = {0};
        stop_walks_find(ride_search(&router), &matrix.planner, world, foothold_at(world, *place),
                        &walks);
        vec_push(&matrix.walks, walks);
    }
    router_free(&router);
    return matrix;
}

void ride_matrix_free(RideMatrix *matrix)
{
    FOR_EACH (walks, &matrix->walks)
        vec_free(walks);
    vec_free(&matrix->walks);
    planner_clear(&matrix->planner);
}

void ride_matrix_row(const RideMatrix *matrix, Router *router, size_t index, PathSums *row,
                     uint32_t *changes)
{
    RideSearch *search = ride_search(router);
    stop_times_find(search, &matrix->planner, &matrix->walks.items[index], matrix->tick,
                    (int32_t)ticks_of_s(RIDE_MATRIX_LIMIT_S));
    for (size_t to = 0; to < matrix->walks.count; to++) {
        const StopWalk *best = NULL;
        int32_t soonest = TIME_NEVER;
        FOR_EACH (walk, &matrix->walks.items[to]) {
            int32_t ticks = stop_ticks(search, walk->stop) + walk->time;
            best = ticks < soonest ? walk : best;
            soonest = ticks < soonest ? ticks : soonest;
        }
        changes[to] = 0;
        if (best && (row[to].seconds < 0 || soonest * TICK_S < row[to].seconds)) {
            StopTime time = stop_time(search, &matrix->planner, best->stop);
            row[to] =
                (PathSums){soonest * TICK_S,
                           time.metres + best->time * TICK_S * matrix->planner.stamp.walk_m_per_s};
            changes[to] = time.rides - 1;
        }
    }
}

#include "world/riders.h"

static uint64_t list_key(const World *world, Row rider)
{
    Id run = world->rider.run[rider];
    return map_key(
        run,
        run ? 0
            : world->course_stop.stop[row_of(world, course_stop, world->rider.from_call[rider])]);
}

void rider_index(World *world, Row row)
{
    RiderTable *rider = &world->rider;
    uint64_t key = list_key(world, row);
    Id id = rider->rows.id[row], next = map_get(&world->transit.first_riders, key);
    rider->previous[row] = 0;
    rider->next[row] = next;
    if (next)
        rider->previous[row_of(world, rider, next)] = id;
    map_set(&world->transit.first_riders, key, id);
    if (rider->person[row])
        map_set(&world->transit.rider_ids, rider->person[row], id);
}

void rider_unindex(World *world, Row row)
{
    RiderTable *rider = &world->rider;
    Id previous = rider->previous[row], next = rider->next[row];
    if (previous)
        rider->next[row_of(world, rider, previous)] = next;
    else
        map_set(&world->transit.first_riders, list_key(world, row), next);
    if (next)
        rider->previous[row_of(world, rider, next)] = previous;
    if (rider->person[row])
        map_set(&world->transit.rider_ids, rider->person[row], 0);
}

void riders_open(World *world)
{
    FOR_ROWS (row, &world->rider)
        rider_index(world, row);
    const BoardingNowTable *now = &world->boarding_now;
    FOR_ROWS (row, now)
        map_set(&world->transit.boarding_ids, map_key(now->stop[row], now->line[row]),
                now->rows.id[row]);
}

static int by_row(const void *a, const void *b)
{
    return COMPARE(*(const Row *)a, *(const Row *)b);
}

static void list_riders(const World *world, uint64_t key, Rows *riders)
{
    riders->count = 0;
    for (Id id = map_get(&world->transit.first_riders, key); id;) {
        Row row = row_of(world, rider, id);
        vec_push(riders, row);
        id = world->rider.next[row];
    }
    vec_sort(riders, by_row);
}

void riders_for_stop(const World *world, Id stop, Rows *riders)
{
    list_riders(world, map_key(0, stop), riders);
}

void riders_aboard(const World *world, Id run, Rows *riders)
{
    list_riders(world, map_key(run, 0), riders);
}

uint32_t riders_waiting(const World *world, Id stop)
{
    uint32_t waiting = 0;
    for (Id id = map_get(&world->transit.first_riders, map_key(0, stop)); id;
         id = world->rider.next[row_of(world, rider, id)])
        waiting += world->rider.stage[row_of(world, rider, id)] == RIDER_AT_STOP;
    return waiting;
}

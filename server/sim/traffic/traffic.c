#include "sim/traffic/traffic.h"
#include "world/course.h"
#include "world/roads.h"

enum {
    SHARED_FROM_CHUNKS = 4,
    BATCH = 32,
    CACHED_ROADS = 4000, /* So many fit the processor's cache. */
};

typedef struct {
    const Traffic *traffic;
    World *world;
    const EventStep *steps;
    size_t count;
    size_t shares;
} Handling;

/* In a large town every step from a vehicle to its road, lanes and turn misses the cache. Taking
 * each step for a whole batch lets the misses overlap. */
static void prefetch(const World *world, const Row *batch, size_t count)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Network *network = &world->network;
    __asm__ volatile(""); /* Or gcc sees a function with no effect, and drops it. */
    for (const Row *row = batch; row < batch + count; row++) {
        __builtin_prefetch(vehicle_road(world, *row));
        __builtin_prefetch(&vehicle_road(world, *row)->chain);
        __builtin_prefetch(vehicle_route(world, *row).items + vehicle->leg[*row]);
        if (vehicle->turn[*row] != NO_INDEX)
            __builtin_prefetch(&network->turns.items[vehicle->turn[*row]]);
    }
    for (const Row *row = batch; row < batch + count; row++) {
        const Road *road = vehicle_road(world, *row);
        __builtin_prefetch(&network->lanes.items[road->first_lane]);
        __builtin_prefetch(&network->junctions.items[road->to]);
        if (vehicle->turn[*row] != NO_INDEX)
            __builtin_prefetch(&network->roads.items[network->turns.items[vehicle->turn[*row]].to]);
    }
    for (const Row *row = batch; row < batch + count; row++) {
        if (vehicle->turn[*row] == NO_INDEX)
            continue;
        const Road *next = &network->roads.items[network->turns.items[vehicle->turn[*row]].to];
        __builtin_prefetch(&network->lanes.items[next->first_lane]);
        __builtin_prefetch(&network->turns.items[next->first_turn]);
        __builtin_prefetch(&network->turns.items[next->first_turn + next->turn_count / 2]);
    }
}

/* A driver who asks looks into every lane that enters the junction. */
static void prefetch_entries(const World *world, const Row *batch, size_t count)
{
    const Network *network = &world->network;
    __asm__ volatile("");
    for (int depth = 0; depth < 2; depth++) {
        for (const Row *row = batch; row < batch + count; row++) {
            const Junction *junction = &network->junctions.items[vehicle_road(world, *row)->to];
            for (uint32_t i = 0; i < junction->entry_count; i++) {
                const Road *road = junction_entry(network, junction, i);
                __builtin_prefetch(depth ? (const void *)&network->lanes.items[road->first_lane]
                                         : &road->first_lane);
            }
        }
    }
}

static void handle_batch(World *world, const EventStep *step, const Row *batch, size_t count)
{
    if (world->network.roads.count > CACHED_ROADS)
        prefetch(world, batch, count);
    if (world->network.roads.count > CACHED_ROADS && step->kind == EVENT_ASK)
        prefetch_entries(world, batch, count);
    for (size_t i = 0; i < count; i++)
        step->handler(world, batch[i]);
}

/* Neighbouring owners go to one thread, which keeps their lanes in its cache. */
static void handle_share(void *context, size_t share, size_t end, int worker)
{
    (void)end, (void)worker;
    const Handling *handling = context;
    const Network *network = &handling->world->network;
    for (const EventStep *step = handling->steps; step < handling->steps + handling->count;
         step++) {
        size_t owners = step->kind == EVENT_ENTER || step->kind == EVENT_ASK
                            ? network->junctions.count
                            : network->roads.count;
        size_t first = owners * share / handling->shares;
        size_t beyond = owners * (share + 1) / handling->shares;
        Row batch[BATCH];
        size_t count = 0;
        FOR_EVENTS (event, handling->traffic, step->kind) {
            if (event->owner >= first && event->owner < beyond)
                batch[count++] = event->vehicle;
            if (count == BATCH) {
                handle_batch(handling->world, step, batch, count);
                count = 0;
            }
        }
        handle_batch(handling->world, step, batch, count);
    }
}

void events_handle(Traffic *traffic, World *world, const EventStep *steps, size_t count)
{
    Pool *pool = traffic_pool(traffic);
    Handling handling = {traffic, world, steps, count, pool ? (size_t)traffic->threads : 1};
    pool_run(pool, handling.shares, 1, handle_share, &handling);
}

Pool *traffic_pool(const Traffic *traffic)
{
    return traffic->chunks_used > SHARED_FROM_CHUNKS ? traffic->pool : NULL;
}

void traffic_free(Traffic *traffic)
{
    FOR_EACH (chunk, &traffic->chunks) {
        for (int kind = 0; kind < EVENT_KINDS; kind++)
            vec_free(&chunk->events[kind]);
    }
    vec_free(&traffic->chunks);
    vec_free(&traffic->seen);
    vec_free(&traffic->holds);
    vec_free(&traffic->arrived);
    for (size_t i = 0; i < COUNT_OF(traffic->routers); i++)
        router_free(&traffic->routers[i]);
}

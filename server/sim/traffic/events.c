#include "sim/systems.h"

enum {
    SHARED_FROM_CHUNKS = 4
};

typedef struct {
    const Traffic *traffic;
    World *world;
    const EventStep *steps;
    size_t count;
    size_t shares;
} Handling;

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
        FOR_EVENTS (event, handling->traffic, step->kind) {
            if (event->owner >= first && event->owner < beyond)
                step->handler(handling->world, event->vehicle);
        }
    }
}

void events_handle(Sim *sim, World *world, const EventStep *steps, size_t count)
{
    Pool *pool = traffic_pool(sim);
    Handling handling = {&sim->traffic, world, steps, count, pool ? (size_t)sim->threads : 1};
    pool_run(pool, handling.shares, 1, handle_share, &handling);
}

Pool *traffic_pool(const Sim *sim)
{
    return sim->traffic.chunks_used > SHARED_FROM_CHUNKS ? sim->pool : NULL;
}

void traffic_free(Traffic *traffic)
{
    FOR_EACH (chunk, &traffic->chunks) {
        for (int kind = 0; kind < EVENT_KINDS; kind++)
            vec_free(&chunk->events[kind]);
    }
    vec_free(&traffic->chunks);
    vec_free(&traffic->seen);
}

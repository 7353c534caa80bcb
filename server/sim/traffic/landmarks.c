/* The times between every junction and a few on the town's edge. By the triangle inequality
 * they bound the time between any two. */
#include "sim/traffic/router.h"
#include "world/roads.h"

enum {
    FAR_MS = 1000000000,
    SMALL_TOWN_JUNCTIONS = 2000,
};

/* The junction furthest one way, of those on the town's own roads that are not a mere stub. */
static uint32_t furthest(const World *world, Point direction)
{
    const Network *network = &world->network;
    uint32_t best = 0;
    double best_m = -INFINITY;
    for (uint32_t i = 0; i < network->junctions.count; i++) {
        const Junction *junction = &network->junctions.items[i];
        double reach_m = point_dot(junction->at, direction);
        if (junction->entry_count >= 2 && junction->exit_count >= 2 && reach_m > best_m &&
            world->graph.piece_of.items[junction->node] == world->graph.main_piece) {
            best = i;
            best_m = reach_m;
        }
    }
    return best;
}

typedef struct {
    const Network *network;
    uint32_t landmarks[LANDMARKS];
    int32_t *times_ms; /* For each landmark, to it from every junction, and then from it. */
} Survey;

static void spread(const Network *network, uint32_t landmark, bool inwards, int32_t *times_ms)
{
    for (size_t i = 0; i < network->junctions.count; i++)
        times_ms[i] = FAR_MS;
    times_ms[landmark] = 0;
    Heap open = {0};
    heap_push(&open, 0, landmark);
    while (open.count) {
        HeapItem item = heap_pop(&open);
        const Junction *junction = &network->junctions.items[item.value];
        uint32_t count = inwards ? junction->entry_count : junction->exit_count;
        for (uint32_t i = 0; i < count && item.key == (uint64_t)times_ms[item.value]; i++) {
            const Road *road =
                &network->roads.items[inwards ? network->entries.items[junction->first_entry + i]
                                              : junction->first_exit + i];
            uint32_t next = inwards ? road->from : road->to;
            uint64_t ms = item.key + road->least_turn_ms + road->usual_ms + road->delay_ms;
            if (ms < (uint64_t)times_ms[next]) {
                times_ms[next] = (int32_t)ms;
                heap_push(&open, ms, next);
            }
        }
    }
    vec_free(&open);
}

static void spread_some(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    const Survey *survey = context;
    for (size_t i = begin; i < end; i++)
        spread(survey->network, survey->landmarks[i / 2], i % 2 == 0,
               survey->times_ms + i * survey->network->junctions.count);
}

void router_prepare(World *world, Pool *pool)
{
    static const Point ways[LANDMARKS] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1},
                                          {1, 0}, {0, 1},  {-1, 0},  {0, -1}};
    Network *network = &world->network;
    size_t junctions = network->junctions.count;
    if (network->bearings.count == junctions)
        return;
    /* In a small town, searches are too short to repay them all. */
    bool small = junctions < SMALL_TOWN_JUNCTIONS;
    size_t slots = small ? LANDMARKS : 2 * LANDMARKS;
    Survey survey = {network, .times_ms = memory_new(slots * junctions, sizeof(int32_t))};
    for (size_t i = 0; i < slots / 2; i++)
        survey.landmarks[i] = furthest(world, ways[i]);
    pool_run(small ? NULL : pool, slots, 1, spread_some, &survey);

    vec_resize(&network->bearings, junctions);
    for (size_t i = 0; i < junctions; i++) {
        network->bearings.items[i] = (Bearings){0};
        for (size_t slot = 0; slot < slots; slot++)
            network->bearings.items[i].ms[slot] =
                survey.times_ms[slot * junctions + i] * (slot % 2 ? -1 : 1);
    }
    free(survey.times_ms);
}

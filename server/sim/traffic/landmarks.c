/* The times between every junction and a few on the town's edge. By the triangle inequality
 * they bound the time between any two. */
#include "sim/traffic/router.h"
#include "world/roads.h"
#include <string.h>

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

/* Fills one slot of every junction's bearings with the time to the landmark, or from it. */
static void spread(Network *network, uint32_t landmark, int slot, bool inwards, Heap *open)
{
    Bearings *bearings = network->bearings.items;
    for (size_t i = 0; i < network->junctions.count; i++)
        bearings[i].ms[slot] = FAR_MS;
    bearings[landmark].ms[slot] = 0;
    heap_push(open, 0, landmark);
    while (open->count) {
        HeapItem item = heap_pop(open);
        const Junction *junction = &network->junctions.items[item.value];
        uint32_t count = inwards ? junction->entry_count : junction->exit_count;
        for (uint32_t i = 0; i < count && item.key == (uint64_t)bearings[item.value].ms[slot];
             i++) {
            const Road *road =
                &network->roads.items[inwards ? network->entries.items[junction->first_entry + i]
                                              : junction->first_exit + i];
            uint32_t next = inwards ? road->from : road->to;
            uint64_t ms = item.key + road->least_turn_ms + road->usual_ms + road->delay_ms;
            if (ms < (uint64_t)bearings[next].ms[slot]) {
                bearings[next].ms[slot] = (int32_t)ms;
                heap_push(open, ms, next);
            }
        }
    }
    for (size_t i = 0; !inwards && i < network->junctions.count; i++)
        bearings[i].ms[slot] = -bearings[i].ms[slot];
}

void router_prepare(World *world)
{
    static const Point corners[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1},
                                    {1, 0}, {0, 1},  {-1, 0},  {0, -1}};
    Network *network = &world->network;
    if (network->bearings.count == network->junctions.count)
        return;
    vec_resize(&network->bearings, network->junctions.count);
    Heap open = {0};
    /* In a small town, searches are too short to repay them all. */
    int count = network->junctions.count < SMALL_TOWN_JUNCTIONS ? LANDMARKS / 2 : LANDMARKS;
    memset(network->bearings.items, 0, network->bearings.count * sizeof(Bearings));
    for (int i = 0; i < count; i++) {
        uint32_t landmark = furthest(world, corners[i]);
        spread(network, landmark, i, true, &open);
        spread(network, landmark, LANDMARKS + i, false, &open);
    }
    vec_free(&open);
}

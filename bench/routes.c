/* Times routes between random spots. bench/routes
 * builds and runs it, and says what it writes for a peer. */
#include "common/stopwatch.h"
#include "sim/traffic/router.h"
#include "store/save.h"
#include <stdio.h>

enum {
    PAIRS = 100000
};

static double cpu_s(void)
{
    return stopwatch_read(CLOCK_PROCESS_CPUTIME_ID);
}

static uint32_t random_road(const World *world, Luck *luck)
{
    for (;;) {
        uint32_t road = luck_below(luck, (uint32_t)world->network.roads.count);
        if (world->network.roads.items[road].users >> VEHICLE_CAR & 1)
            return road;
    }
}

static void write_graph(const World *world, const uint32_t *roads, FILE *out)
{
    Profile car = profile_of(VEHICLE_CAR, 0);
    const Digraph *graph = routing_graph(world, car);
    for (uint32_t tail = 0; tail < digraph_size(graph); tail++) {
        Point at = vertex_point(graph, tail);
        fprintf(out, "v %u %.2f %.2f\n", tail, at.x, at.y);
        FOR_ARCS (arc, graph, tail) {
            uint32_t cost = arc_cost(routing_costs(world, car), tail, arc);
            if (cost != NO_WAY)
                fprintf(out, "a %u %u %u\n", tail, arc->head, cost);
        }
    }
    for (size_t i = 0; i < PAIRS; i++)
        fprintf(out, "q %u %u\n", roads[2 * i], roads[2 * i + 1]);
}

int main(int argc, char **argv)
{
    Error error;
    World *world = NULL;
    Save *save = argc == 3 ? save_open(argv[1], SAVE_READ, &error) : NULL;
    if (!save || !(world = save_load(save, NULL, &error)))
        return fprintf(stderr, "%s\n",
                       argc == 3 ? error.text : "give a save, and a graph to write");
    Luck luck = {1};
    uint32_t *roads = memory_new(2 * (size_t)PAIRS, sizeof *roads);
    for (size_t i = 0; i < 2 * (size_t)PAIRS; i++)
        roads[i] = random_road(world, &luck);
    FILE *out = fopen(argv[2], "w");
    if (!out)
        return perror(argv[2]), 1;
    write_graph(world, roads, out);
    fclose(out);

    double began_s = cpu_s();
    routing_prepare_all(world, NULL);
    double first_s = cpu_s() - began_s;
    began_s = cpu_s();
    routing_build(world);
    routing_prepare_all(world, NULL);
    double again_s = cpu_s() - began_s;

    Router router = {0};
    Itinerary way = {0};
    size_t found = 0, legs = 0;
    began_s = cpu_s();
    for (size_t i = 0; i < PAIRS; i++) {
        Place from = {.count = 1, .items = {{roads[2 * i], 1}}};
        Place to = {.count = 1, .items = {{roads[2 * i + 1], 2}}};
        bool any = router_drive_as(&router, world, (Driver){VEHICLE_CAR, i, 0}, &from, &to, &way);
        found += any;
        legs += any ? way.legs.count : 0;
    }
    printf("{\"query_us\": %.3f, \"found\": %zu, \"legs\": %zu, \"ordering_s\": %.3f, "
           "\"after_edit_s\": %.4f, \"roads\": %zu}\n",
           (cpu_s() - began_s) * 1e6 / PAIRS, found, legs, first_s - again_s, again_s,
           world->network.roads.count);
    router_free(&router);
    vec_free(&way.legs);
    free(roads);
    world_free(world);
    save_close(save);
}

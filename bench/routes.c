/* Times routes between random spots, or checks them against Dijkstra's. bench/routes builds and
 * runs it. */
#include "command/command.h"
#include "common/stopwatch.h"
#include "protocol/command_line.h"
#include "sim/traffic/router.h"
#include "store/save.h"
#include "tests/unit/route_audit.h"
#include "world/roads.h"
#include <stdio.h>

enum {
    PAIRS = 100000,
    AUDITS = 8,
    EDITS_BETWEEN = 5,
    TARGETS = 25,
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

static bool time_routes(World *world, const char *graph_path, Error *error)
{
    FILE *out = fopen(graph_path, "w");
    if (!out)
        return error_set(error, "cannot write %s", graph_path);
    Luck luck = {1};
    uint32_t *roads = memory_new(2 * (size_t)PAIRS, sizeof *roads);
    for (size_t i = 0; i < 2 * (size_t)PAIRS; i++)
        roads[i] = random_road(world, &luck);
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
    return true;
}

static bool edit_at_random(World *world, Luck *luck)
{
    Row link = table_next(&world->link.rows, luck_below(luck, world->link.rows.end / 2));
    Id id = world->link.rows.id[link];
    Point from = link_segment(world, link).a;
    double east_m = luck_between(luck, -300, 300), north_m = luck_between(luck, -300, 300);
    char *lines[] = {
        text_format("demolish_road link=%u", id),
        text_format("set_limit link=%u kmh=%u", id, 10 + luck_below(luck, 90)),
        text_format("set_oneway link=%u", id),
        text_format("build_road points=%g,%g;%g,%g", from.x, from.y, from.x + east_m,
                    from.y + north_m),
    };
    Command command;
    Outcome outcome;
    bool done =
        command_from_line(&command, lines[luck_below(luck, COUNT_OF(lines))], &outcome.error) &&
        command_run(world, &(Controls){0}, (Player){HOST_NAME, ROLE_HOST}, &command, &outcome);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        free(lines[i]);
    return done;
}

static bool audit_routes(World *world, Error *error)
{
    Luck luck = {1};
    size_t found = 0, edits = 0;
    for (int audit = 0; audit < AUDITS; audit++) {
        for (int edit = 0; audit && edit < EDITS_BETWEEN; edit++)
            edits += edit_at_random(world, &luck);
        if (!route_audit(world, &luck, TARGETS, &found, error))
            return false;
    }
    printf("%d searches agree with Dijkstra's, %zu of them with a way, among %zu edits\n",
           AUDITS * TARGETS * PROFILES, found, edits);
    return true;
}

int main(int argc, char **argv)
{
    Error error = {"give a save and, to time its routes, a file for its graph"};
    Save *save = argc == 2 || argc == 3 ? save_open(argv[1], SAVE_READ, &error) : NULL;
    World *world = save ? save_load(save, NULL, &error) : NULL;
    bool ok =
        world && (argc == 3 ? time_routes(world, argv[2], &error) : audit_routes(world, &error));
    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    world_free(world);
    if (save)
        save_close(save);
    return !ok;
}

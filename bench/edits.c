/* Times commands in a running town, and the ticks after each. bench/routes builds and runs it. */
#include "command/command.h"
#include "common/stopwatch.h"
#include "game/game.h"
#include "protocol/command_line.h"
#include "store/save.h"
#include "world/check.h"
#include "world/roads.h"
#include "world/routing.h"
#include <stdio.h>

enum {
    TICKS_BETWEEN = 70 /* At least; and until every vehicle has its route. */
};

static double cpu_ms(void)
{
    return stopwatch_read(CLOCK_PROCESS_CPUTIME_ID) * 1000;
}

typedef struct {
    double worst_ms;
    int rerouting_ticks;
} Aftermath;

static Aftermath run_on(Sim *sim, World *world)
{
    Aftermath after = {0};
    for (int tick = 0; tick < TICKS_BETWEEN || !world->network.all_routed; tick++) {
        double began_ms = cpu_ms();
        game_tick(sim, world);
        after.worst_ms = most(after.worst_ms, cpu_ms() - began_ms);
        after.rerouting_ticks += !world->network.all_routed;
    }
    return after;
}

static bool time_edit(Sim *sim, World *world, const char *line, Error *error)
{
    Command command;
    Outcome outcome;
    if (!command_from_line(&command, line, error))
        return false;
    double began_ms = cpu_ms();
    if (!command_run(world, &(Controls){0}, (Player){HOST_NAME, ROLE_HOST}, &command, &outcome))
        return error_set(error, "%s: %s", line, outcome.error.text);
    double edit_ms = cpu_ms() - began_ms;
    Aftermath after = run_on(sim, world);
    printf("{\"edit_ms\": %.1f, \"tick_ms\": %.1f, \"rerouting_ticks\": %d, \"vehicles\": %u}\n",
           edit_ms, after.worst_ms, after.rerouting_ticks, world->vehicle.rows.count);
    return world_check_travel(world, error);
}

static bool time_edits(World *world, char **lines, Error *error)
{
    /* As a server starts. */
    Sim *sim = sim_new(1);
    network_reserve_spare(world);
    routing_prepare_all(world, NULL);
    run_on(sim, world);
    while (*lines && time_edit(sim, world, *lines, error))
        lines++;
    sim_free(sim);
    return !*lines;
}

int main(int argc, char **argv)
{
    memory_map_large_blocks();
    Error error = {"give a save and some commands"};
    Save *save = argc > 2 ? save_open(argv[1], SAVE_READ, &error) : NULL;
    World *world = save ? save_load(save, NULL, &error) : NULL;
    bool ok = world && time_edits(world, argv + 2, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    world_free(world);
    if (save)
        save_close(save);
    return !ok;
}

/* Measures outbreaks; bench/outbreak builds and runs it. */
#include "common/stopwatch.h"
#include "sim/sim.h"
#include "store/save.h"
#include <stdio.h>
#include <string.h>

#define TARGET_SHARE 0.3

typedef struct {
    double tick_us, disease_us;
} Timing;

static World *load(const char *path)
{
    Error error;
    Save *save = save_open(path, SAVE_READ, &error);
    World *world = save ? save_load(save, NULL, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.text);
        exit(1);
    }
    save_close(save);
    return world;
}

static Timing run_day(const char *label, const char *path)
{
    World *world = load(path);
    Sim *sim = sim_new(1);
    sim_time_by(sim, stopwatch_s);
    uint32_t ticks = world->world.day_ticks[0];
    double began_s = stopwatch_s();
    for (uint32_t tick = 0; tick < ticks; tick++)
        sim_tick(sim, world);
    Timing timing = {(stopwatch_s() - began_s) * 1e6 / ticks, 0};
    for (size_t i = 0; sim_system(sim, i).name; i++) {
        if (strcmp(sim_system(sim, i).name, "disease_advance") == 0)
            timing.disease_us = sim_system(sim, i).spent_s * 1e6 / ticks;
    }
    printf("%-9s %u people, %u infected: %.2f us a tick, %.2f of it on disease\n", label,
           world->person.rows.count, world->illness.rows.count, timing.tick_us, timing.disease_us);
    sim_free(sim);
    world_free(world);
    return timing;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    Timing well = run_day("healthy", argv[1]), ill = run_day("epidemic", argv[2]);
    /* The sick stay off the roads, which would hide the system's own cost in the first figure. */
    double whole = ill.tick_us / well.tick_us - 1, own = ill.disease_us / well.tick_us;
    printf("The tick changes by %+.1f%%, and the disease itself adds %.1f%%; the target is under "
           "%.0f%%\n",
           100 * whole, 100 * own, 100 * TARGET_SHARE);
    return whole >= TARGET_SHARE || own >= TARGET_SHARE;
}

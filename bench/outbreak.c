/* Measures outbreaks; bench/outbreak builds and runs it. */
#include "common/stopwatch.h"
#include "sim/sim.h"
#include "store/save.h"
#include <stdio.h>
#include <string.h>

#define TARGET_SHARE 0.3

enum {
    TURN_TICKS = 1800 /* The towns take turns, so that a busy spell on the machine slows both. */
};

typedef struct {
    World *world;
    Sim *sim;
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

static Timing begin(const char *path)
{
    Timing timing = {.world = load(path), .sim = sim_new(1)};
    sim_time_by(timing.sim, stopwatch_s);
    return timing;
}

static void take_turn(Timing *timing)
{
    double began_s = stopwatch_s();
    for (int tick = 0; tick < TURN_TICKS; tick++)
        sim_tick(timing->sim, timing->world);
    timing->tick_us += (stopwatch_s() - began_s) * 1e6 / timing->world->world.day_ticks[0];
}

static void finish(Timing *timing, const char *label)
{
    const World *world = timing->world;
    for (size_t i = 0; sim_system(timing->sim, i).name; i++) {
        SystemReport system = sim_system(timing->sim, i);
        if (strcmp(system.name, "disease_advance") == 0)
            timing->disease_us = system.spent_s * 1e6 / world->world.day_ticks[0];
    }
    printf("%-9s %u people, %u infected: %.2f us a tick, %.2f of it on disease\n", label,
           world->person.rows.count, world->illness.rows.count, timing->tick_us,
           timing->disease_us);
    sim_free(timing->sim);
    world_free(timing->world);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    Timing well = begin(argv[1]), ill = begin(argv[2]);
    for (uint32_t tick = 0; tick < well.world->world.day_ticks[0]; tick += TURN_TICKS) {
        take_turn(&well);
        take_turn(&ill);
    }
    finish(&well, "healthy");
    finish(&ill, "epidemic");
    /* The sick stay off the roads, which would hide the system's own cost in the first figure. */
    double whole = ill.tick_us / well.tick_us - 1, own = ill.disease_us / well.tick_us;
    printf("The tick changes by %+.1f%%, and the disease itself adds %.1f%%; the target is under "
           "%.0f%%\n",
           100 * whole, 100 * own, 100 * TARGET_SHARE);
    return whole >= TARGET_SHARE || own >= TARGET_SHARE;
}

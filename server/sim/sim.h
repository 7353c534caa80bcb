/* server/sim/sim.h
 *
 * Advances a world. A Sim holds threads and scratch space, and nothing that a result depends on:
 * any Sim gives any world the same next state.
 */
#pragma once
#include "sim/tally.h"
#include "world/world.h"

typedef struct Sim Sim;

Sim *sim_new(int threads);
void sim_free(Sim *sim);
/* Takes a settled world and leaves it settled. */
void sim_tick(Sim *sim, World *world);
Tally sim_tally(const Sim *sim);
/* Its threads, which may be borrowed between its systems. */
struct Pool *sim_pool(const Sim *sim);

typedef struct {
    const char *name, *help;
    double spent_s; /* In all the ticks since sim_time_by. */
} SystemReport;

/* Has each system timed, by a clock of seconds. */
void sim_time_by(Sim *sim, double (*clock)(void));
/* The systems in their order; past the last, the name is NULL. */
SystemReport sim_system(const Sim *sim, size_t index);

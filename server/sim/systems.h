/* server/sim/systems.h
 *
 * What the systems share within a tick. Private to sim/.
 */
#pragma once
#include "base/pool.h"
#include "sim/sim.h"
#include "sim/traffic/events.h"
#include "sim/travel/journey.h"

enum {
    SYSTEMS_MAX = 32
};

struct Sim {
    Pool *pool;
    int threads;
    Router routers[POOL_MAX_THREADS];
    VEC(Journey) journeys; /* Those that start this tick. */
    Traffic traffic;
    Tally tally;
    double (*clock)(void);
    double spent_s[SYSTEMS_MAX];
};

/* The systems, in the order of sim.c. */
void schedule_wake(Sim *sim, World *world);
void trips_release(Sim *sim, World *world);
void freight_dispatch(Sim *sim, World *world);
void journeys_begin(Sim *sim, World *world);
void buses_serve(Sim *sim, World *world);
void following_advance(Sim *sim, World *world);
void lanes_change(Sim *sim, World *world);
void crossing_finish(Sim *sim, World *world);
void gridlock_watch(Sim *sim, World *world);
void junctions_admit(Sim *sim, World *world);
void congestion_learn(Sim *sim, World *world);
void air_advance(Sim *sim, World *world);
void disease_advance(Sim *sim, World *world);
void land_develop(Sim *sim, World *world);
void midnight_pass(Sim *sim, World *world);

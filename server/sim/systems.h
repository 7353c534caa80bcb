/* server/sim/systems.h
 *
 * What the systems share within a tick. Private to sim/.
 */
#pragma once
#include "base/pool.h"
#include "sim/sim.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/router.h"

#define TICK_S 0.5

/* Someone who sets out this tick. */
typedef struct {
    Row person;
    Id destination;
    enum {
        WAY_NONE,
        WAY_ON_FOOT,
        WAY_BY_CAR
    } way;
    Itinerary itinerary;
} Departure;

struct Sim {
    Pool *pool;
    Router routers[POOL_MAX_THREADS];
    VEC(Departure) departures;
    Lanes lanes;
    Tally tally;
};

/* The systems, in the order of sim.c. */
void schedule_wake(Sim *sim, World *world);
void travel_depart(Sim *sim, World *world);
void lanes_fill(Sim *sim, World *world);
void driving_plan(Sim *sim, World *world);
void gridlock_break(Sim *sim, World *world);
void driving_move(Sim *sim, World *world);
void midnight_pass(Sim *sim, World *world);

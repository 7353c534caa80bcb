#include "sim/sim.h"
#include "sim/air/air.h"
#include "sim/boarding.h"
#include "sim/disease/spread.h"
#include "sim/economy/freight.h"
#include "sim/economy/motoring.h"
#include "sim/journey_ends.h"
#include "sim/land/development.h"
#include "sim/land/fires.h"
#include "sim/life/schedule.h"
#include "sim/midnight.h"
#include "sim/outside/demand.h"
#include "sim/outside/outsiders.h"
#include "sim/rail/barriers.h"
#include "sim/rail/trains.h"
#include "sim/road_closures.h"
#include "sim/roads/rerouting.h"
#include "sim/traffic/crosswalks.h"
#include "sim/traffic/lanes.h"
#include "sim/transit/dispatch.h"
#include "sim/transit/priority.h"
#include "sim/transit/runs.h"
#include "sim/travel/records.h"
#include "sim/travel/trips.h"

static const struct {
    const char *name, *help;
} systems[] = {
#define SYSTEM(name, arguments, help) {#name, help},
#include "sim/systems.def"
#undef SYSTEM
};

struct Sim {
    Traffic traffic;
    Journeys journeys; /* Those that start this tick. */
    Tally tally;
    double (*clock)(void);
    double spent_s[COUNT_OF(systems)];
};

Sim *sim_new(int threads)
{
    Sim *sim = memory_new(1, sizeof *sim);
    sim->traffic.pool = pool_new(threads);
    sim->traffic.threads = threads;
    return sim;
}

void sim_free(Sim *sim)
{
    pool_free(sim->traffic.pool);
    traffic_free(&sim->traffic);
    vec_free(&sim->journeys);
    free(sim);
}

/* Adds the time since `since_s` to a system's, and returns the time now. */
static double charge_time(Sim *sim, size_t system, double since_s)
{
    if (!sim->clock)
        return 0;
    double now_s = sim->clock();
    sim->spent_s[system] += now_s - since_s;
    return now_s;
}

void sim_tick(Sim *sim, World *world)
{
    Traffic *traffic = &sim->traffic;
    Router *router = &traffic->routers[0];
    Journeys *journeys = &sim->journeys;
    Tally *tally = &sim->tally;
    lanes_occupy(world);
    world->world.tick[0]++;
    world->world.day_tick[0]++;
    double since_s = sim->clock ? sim->clock() : 0;
    size_t system = 0;
#define SYSTEM(name, arguments, help)                                                              \
    name arguments;                                                                                \
    since_s = charge_time(sim, system++, since_s);
#include "sim/land/pollution.h"
#include "sim/systems.def"
#undef SYSTEM
    tally->ticks++;
    world_settle(world);
}

Tally sim_tally(const Sim *sim)
{
    return sim->tally;
}

Pool *sim_pool(const Sim *sim)
{
    return sim->traffic.pool;
}

void sim_time_by(Sim *sim, double (*clock)(void))
{
    sim->clock = clock;
}

SystemReport sim_system(const Sim *sim, size_t index)
{
    if (index >= COUNT_OF(systems))
        return (SystemReport){0};
    return (SystemReport){systems[index].name, systems[index].help, sim->spent_s[index]};
}

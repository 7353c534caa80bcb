#include "sim/systems.h"
#include "sim/traffic/lanes.h"

#define SYSTEM(name, help)                                                                         \
    {                                                                                              \
#name, help, name                                                                          \
    }

static const struct {
    const char *name, *help;
    void (*run)(Sim *, World *);
} systems[] = {
    SYSTEM(schedule_wake, "People whose time has come finish what they were doing."),
    SYSTEM(trips_release, "Trips from a file fall due."),
    SYSTEM(freight_dispatch, "Lorries are loaded."),
    SYSTEM(journeys_begin, "Each who leaves picks a mode and a route."),
    SYSTEM(buses_serve, "Doors move, and passengers get on and off."),
    SYSTEM(following_advance, "Every vehicle moves, and says what it needs next."),
    SYSTEM(lanes_change, "Vehicles leave lanes, change lanes and pull out."),
    SYSTEM(crossing_finish, "Those through a junction join the next road; others arrive."),
    SYSTEM(gridlock_watch, "Ids pass back along queues, and a ring is broken."),
    SYSTEM(junctions_admit, "Those near a junction are cleared or held."),
    SYSTEM(congestion_learn, "Delays are noted, and drivers think again."),
    SYSTEM(air_advance, "Drones fly, and encounters are foreseen and announced."),
    SYSTEM(disease_advance, "The ill expose those who are with them, and mend or worsen."),
    SYSTEM(land_develop, "Each hour, building starts on zoned land, and sites open."),
    SYSTEM(midnight_pass, "At the end of a day, the town takes stock."),
};

_Static_assert(COUNT_OF(systems) <= SYSTEMS_MAX, "Sim.spent_s is too short");

Sim *sim_new(int threads)
{
    Sim *sim = memory_new(1, sizeof *sim);
    sim->pool = pool_new(threads);
    sim->threads = threads;
    return sim;
}

void sim_free(Sim *sim)
{
    pool_free(sim->pool);
    for (size_t i = 0; i < COUNT_OF(sim->routers); i++)
        router_free(&sim->routers[i]);
    vec_free(&sim->journeys);
    traffic_free(&sim->traffic);
    free(sim);
}

void sim_tick(Sim *sim, World *world)
{
    lanes_occupy(world);
    world->world.tick[0]++;
    world->world.day_tick[0]++;
    double before_s = sim->clock ? sim->clock() : 0;
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        systems[i].run(sim, world);
        if (sim->clock) {
            double now_s = sim->clock();
            sim->spent_s[i] += now_s - before_s;
            before_s = now_s;
        }
    }
    sim->tally.ticks++;
    world_settle(world);
}

Tally sim_tally(const Sim *sim)
{
    return sim->tally;
}

Pool *sim_pool(const Sim *sim)
{
    return sim->pool;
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

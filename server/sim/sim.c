#include "sim/systems.h"
#include "sim/traffic/lanes.h"

static void (*const systems[])(Sim *, World *) = {
    schedule_wake,     /* People whose time has come finish what they were doing. */
    trips_release,     /* Trips from a file fall due. */
    journeys_begin,    /* Each who leaves picks a mode and a route. */
    buses_serve,       /* Doors move, and passengers get on and off. */
    following_advance, /* Every vehicle moves, and says what it needs next. */
    lanes_change,      /* Vehicles leave lanes, change lanes and pull out. */
    crossing_finish,   /* Those through a junction join the next road; others arrive. */
    gridlock_watch,    /* Ids pass back along queues, and a ring is broken. */
    junctions_admit,   /* Those near a junction are cleared or held. */
    congestion_learn,  /* Delays are noted, and drivers think again. */
    midnight_pass,     /* At the end of a day, the town takes stock. */
};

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
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        systems[i](sim, world);
    world_settle(world);
}

Tally sim_tally(const Sim *sim)
{
    return sim->tally;
}

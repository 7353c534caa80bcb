#include "sim/systems.h"

static void (*const systems[])(Sim *, World *) = {
    schedule_wake,  /* People whose time has come finish what they were doing. */
    travel_depart,  /* Those who leave get a route, and walk or get into a car. */
    lanes_fill,     /* Cars line up in their lanes, and parked ones pull out. */
    driving_plan,   /* Each driver picks a speed from what lies ahead. */
    gridlock_break, /* In a ring of waiting cars, one is let through. */
    driving_move,   /* Cars move, and some arrive. */
    midnight_pass,  /* At the end of a day, the town takes stock. */
};

Sim *sim_new(int threads)
{
    Sim *sim = memory_new(1, sizeof *sim);
    sim->pool = pool_new(threads);
    return sim;
}

void sim_free(Sim *sim)
{
    pool_free(sim->pool);
    for (size_t i = 0; i < COUNT_OF(sim->routers); i++)
        router_free(&sim->routers[i]);
    vec_free(&sim->departures);
    lanes_free(&sim->lanes);
    free(sim);
}

void sim_tick(Sim *sim, World *world)
{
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

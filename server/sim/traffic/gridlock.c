/* Finds rings of cars that each wait for the next, and lets one of them squeeze into the link
 * ahead: the only time that cars in one lane overlap. Each squeeze takes a car one leg nearer its
 * destination, so no jam lasts for ever. */
#include "sim/systems.h"

enum {
    SEARCH_EVERY_TICKS = 4,
    PATIENCE_TICKS = 8,
};

static void break_ring(World *world, const Car *cars, uint32_t start)
{
    Row chosen = NO_ROW;
    uint32_t at = start;
    do {
        bool heads_its_lane = cars[at].ahead == NO_CAR;
        if (heads_its_lane && cars[at].vehicle < chosen)
            chosen = cars[at].vehicle;
        at = cars[at].blocker;
    } while (at != start);

    /* A ring must leave a lane somewhere, and only the head of a lane waits for another. */
    assert(chosen != NO_ROW);
    world->vehicle.squeezing[chosen] = true;
    world->world.gridlocks[0]++;
}

void gridlock_break(Sim *sim, World *world)
{
    if (world_tick(world) % SEARCH_EVERY_TICKS != 0)
        return;
    Car *cars = sim->lanes.cars.items;
    for (uint32_t start = 0; start < sim->lanes.cars.count; start++) {
        uint32_t at = start;
        while (at != NO_CAR && !cars[at].walk &&
               world->vehicle.stopped_ticks[cars[at].vehicle] >= PATIENCE_TICKS) {
            cars[at].walk = start + 1;
            at = cars[at].blocker;
        }
        if (at != NO_CAR && cars[at].walk == start + 1)
            break_ring(world, cars, at);
    }
}

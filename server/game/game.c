#include "game/game.h"
#include "command/guides.h"
#include "command/remedies.h"
#include "game/caretaker.h"
#include "game/petitions.h"
#include "sim/life/happiness.h"

enum {
    PETITIONS_EVERY_HOURS = 3,
};

/* A city takes stock a slice a tick, and its caretaker then visits a district a tick. */
static void pass_hour(World *world, uint32_t hour, uint32_t ticks_past)
{
    uint32_t slices = slices_needed(world);
    if (hour % PETITIONS_EVERY_HOURS == 0) {
        if (ticks_past < slices)
            happiness_update(world, (Slice){ticks_past, slices});
        if (ticks_past == slices - 1)
            districts_count(world);
        if (ticks_past == slices - (slices == 1))
            petitions_review(world);
    }
    if (slices > 1 && ticks_past > slices)
        caretaker_act(world, ticks_past - slices - 1);
    for (uint32_t step = 0; slices == 1 && ticks_past == 0 && step < CARETAKER_STEPS; step++)
        caretaker_act(world, step);
    /* Builders and the caretaker have had their turn, and may have taken a remedy's place. */
    if (ticks_past == (slices > 1 ? slices + CARETAKER_STEPS : 0))
        remedies_recheck(world, NO_ROW);
}

void game_tick(Sim *sim, World *world)
{
    sim_tick(sim, world);
    if (!world->person.rows.count && !world->petition.rows.count)
        return;
    uint32_t ticks_past = world_tick(world) == 1 ? 0 : world_ticks_into_hour(world);
    if (ticks_past == 0) {
        guides_update(world);
        /* Or the caretaker's first order would move the petitions that it is reading. */
        world_settle(world);
    }
    pass_hour(world, world_minute(world) / 60, ticks_past);
    world_settle(world);
}

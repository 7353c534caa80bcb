#include "game/game.h"
#include "command/guides.h"
#include "command/remedies.h"
#include "game/caretaker.h"
#include "game/chronicle/chronicle.h"
#include "game/dealing.h"
#include "game/petitions.h"
#include "sim/life/happiness.h"
#include "sim/milestones.h"

enum {
    PETITIONS_EVERY_HOURS = 3,
};

/* The town takes stock a slice a step, and its caretaker then visits a district a step. */
static void take_step(World *world, uint32_t slices, uint32_t step)
{
    if (world_minute(world) / 60 % PETITIONS_EVERY_HOURS == 0) {
        if (step < slices)
            happiness_update(world, (Slice){step, slices});
        if (step == slices - 1)
            districts_count(world);
        if (step == slices)
            petitions_review(world);
    }
    if (step > slices)
        caretaker_act(world, step - slices - 1);
    /* Builders and the caretaker have had their turn, and may have taken a remedy's place. */
    if (step == slices + CARETAKER_STEPS)
        remedies_recheck(world, NO_ROW);
    if (step == slices)
        milestones_review(world);
}

/* A step a tick. An hour that is too short for them all takes the rest in its last tick. */
static void pass_hour(World *world, uint32_t ticks_past)
{
    uint32_t slices = slices_needed(world);
    bool hour_ends = (world->world.day_tick[0] + 1ull) * 24 % world->world.day_ticks[0] < 24;
    Steps steps =
        steps_due(slices + 1 + CARETAKER_STEPS, ticks_past, hour_ends ? ticks_past : INT64_MAX);
    for (int64_t step = steps.first; step < steps.beyond; step++)
        take_step(world, slices, (uint32_t)step);
    if (steps.first < steps.beyond)
        world_settle(world);
}

void game_tick(Sim *sim, World *world)
{
    sim_tick(sim, world);
    if (!world->person.rows.count && !world->petition.rows.count)
        return;
    if (world->world.day_tick[0] == 0)
        chronicle_write(world);
    /* A town's first hour begins with its first tick. */
    uint32_t ticks_past =
        (uint32_t)least(world_ticks_into_hour(world), (double)world_tick(world) - 1);
    if (ticks_past == 0) {
        guides_update(world);
        /* Or the caretaker's first order would move the petitions that it is reading. */
        world_settle(world);
    }
    pass_hour(world, ticks_past);
    offers_answer(world);
}

#include "game/game.h"
#include "game/caretaker.h"
#include "game/petitions.h"
#include "sim/people/happiness.h"

enum {
    PETITIONS_EVERY_HOURS = 3,
    GUIDES_EVERY_TICKS = 16, /* So that a step is answered while the player is still looking. */
};

void game_tick(Sim *sim, World *world)
{
    sim_tick(sim, world);
    bool hourly = world_tick(world) == 1 || world_hour_begins(world);
    if ((!hourly && world_tick(world) % GUIDES_EVERY_TICKS) ||
        (!world->person.rows.count && !world->petition.rows.count))
        return;
    petitions_guide(world);
    if (hourly) {
        uint32_t hour = world_minute(world) / 60;
        if (hour % PETITIONS_EVERY_HOURS == 0) {
            if (hour > 0)
                happiness_update(world);
            petitions_review(world);
        }
        caretaker_act(world);
    }
    world_settle(world);
}

#include "game/game.h"

void game_tick(Sim *sim, World *world)
{
    sim_tick(sim, world);
}

#include "sim/upgrade.h"

void sim_upgrade(World *world)
{
    (void)world;
}

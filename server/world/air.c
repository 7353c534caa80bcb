#include "world/world.h"

bool air_open(World *world, Error *error)
{
    return air_check(world, error);
}

bool air_check(const World *world, Error *error)
{
    (void)world, (void)error;
    return true;
}

void air_free(Air *air)
{
    (void)air;
}

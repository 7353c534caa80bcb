#include "sim/systems.h"

void air_advance(Sim *sim, World *world)
{
    (void)sim, (void)world;
}

/* server/found/lots/ground_floors.h
 *
 * Few maps have all their shops. Before any building is added for the rest, they take the ground
 * floors of the offices and apartments that the town has to spare.
 */
#pragma once
#include "world/world.h"

/* Takes a settled world. The parts that it adds have no name, and are mapped as nothing. */
void ground_floors_provide(World *world, uint32_t population);

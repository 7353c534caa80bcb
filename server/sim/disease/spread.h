/* server/sim/disease/spread.h
 *
 * A tick of disease. In each round the ill expose those who are with them, and mend or worsen.
 */
#pragma once
#include "world/world.h"

void disease_advance(World *world);

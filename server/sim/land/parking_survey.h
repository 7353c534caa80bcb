/* server/sim/land/parking_survey.h
 *
 * What each building's surroundings mean for cars: how many its own land has room for, and how much
 * those who live there need one.
 */
#pragma once
#include "world/world.h"

void parking_survey(World *world);

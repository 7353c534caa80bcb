/* server/sim/land/fires.h
 *
 * Buildings burn, and leave ruins. Nobody is hurt, and a home is saved if its residents would have
 * nowhere to go.
 */
#pragma once
#include "world/society.h"

/* Each tick. */
void fires_break_out(World *world);
/* Burns a building, and any neighbours that the fire reaches. False if it cannot burn. */
bool fire_start(World *world, Row building);
/* Once a day, when demand is known: a ruin is rebuilt if the town wants its kind, or else in time
 * cleared. A clinic waits for its district. */
void ruins_review(World *world);

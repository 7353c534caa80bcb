/* server/lab/scenario/director.h
 *
 * Plays a town's scenario. It stands outside the simulation and acts only by logged commands, as
 * the host, so recovery and replay do without it. Each call returns false with the first query or
 * command that failed, having gone on with the rest; a failed query is not tried again.
 */
#pragma once
#include "world/world.h"

typedef struct Director Director;

Director *director_new(void);
void director_free(Director *director);
/* After each tick. Times are kept to the minute, and conditions are tested on the hour. */
bool director_follow_tick(Director *director, World *world, Error *error);
/* Tests everything now. */
bool director_review(Director *director, World *world, Error *error);

/* server/run/scenario/director.h
 *
 * Plays a town's scenario. It stands outside the simulation and acts only by logged commands, as
 * the host, so recovery and replay do without it. A review goes through the cues in order, and each
 * sees what those before it have done. Reviews never overlap.
 *
 * A call that takes an Error returns false with the first query or command that failed, having
 * gone on with the rest. A query that goes on failing is reported once.
 */
#pragma once
#include "world/world.h"

typedef struct Director Director;

Director *director_new(void);
void director_free(Director *director);

/* These two wait for the queries, so their results do not depend on how long those take. */
/* After each tick. Times are kept to the minute, and conditions are tested on the hour. */
bool director_follow_tick(Director *director, World *world, Error *error);
/* Tests everything now. */
bool director_review(Director *director, World *world, Error *error);

/* The same in steps, none of which waits. The first returns whether the tick calls for a review. */
bool director_note_tick(Director *director, const World *world);
void director_request_review(Director *director);
/* Goes on until the reviews are over, or it must wait for a query. */
bool director_advance(Director *director, World *world, Error *error);
/* Is readable when director_advance can go on; -1 once the reviews are over. */
int director_socket(const Director *director);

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

/* After each tick; returns whether it calls for a review. Times are kept to the minute, and
 * conditions are tested on the hour. */
bool director_note_tick(Director *director, const World *world);
/* Calls for a review that tests everything. */
void director_request_review(Director *director);

/* Goes on until the reviews are over, or it must wait for a query. */
bool director_advance(Director *director, World *world, Error *error);
/* Is readable when director_advance can go on; -1 once the reviews are over. */
int director_socket(const Director *director);
/* Waits until they are over, so the result does not depend on how long the queries take. */
bool director_finish(Director *director, World *world, Error *error);
/* Requests a review, and finishes it. */
bool director_review(Director *director, World *world, Error *error);

/* server/run/runner.h
 *
 * The one way to move a town through time. A whole tick is the game's, then the fingerprint of a
 * day that has ended, then whatever the town's scenario has due. The three ways to tick differ only
 * in how that last part comes about.
 */
#pragma once
#include "run/scenario/director.h"
#include "sim/sim.h"

typedef struct {
    World *world; /* Borrowed. */
    Sim *sim;
    Director *director;
} Runner;

Runner runner_new(World *world, int threads);
void runner_free(Runner *runner);

/* Waits for the scenario's queries. If one of them, or one of its commands, fails, this returns
 * false with the tick complete, and the town may go on. */
bool runner_tick(Runner *runner, Error *error);
/* For a caller that cannot wait. Returns whether the scenario has work for director_advance. */
bool runner_start_tick(Runner *runner);
/* For a caller that repeats a command log, which holds what the scenario did. */
void runner_replay_tick(Runner *runner);

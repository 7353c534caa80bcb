/* server/run/replay.h
 *
 * Moves a world through time again: for recovery, replay and forks.
 */
#pragma once
#include "base/progress.h"
#include "command/log.h"
#include "sim/sim.h"

/* game_tick, for a town that is kept: it also records each day's fingerprint. */
void recorded_tick(Sim *sim, World *world);

typedef struct {
    World *world;
    Sim *sim;
    Progress *progress;
    int64_t last_tick;     /* For the progress; 0 if it is not known. */
    const World *original; /* With all its history. If given, each day is checked against it. */
    int64_t matched_tick;  /* The last at which the two were seen to agree. */
    uint32_t days_checked;
} Playback;

/* Fails at the first recorded tick that differs, naming it and its tables. */
bool playback_tick_to(Playback *playback, int64_t tick, Error *error);
/* Repeats a town's log up to last_tick, that tick's commands included. */
bool playback_log(Playback *playback, const World *town, Error *error);
/* Likewise on a world that has gone another way, from the command `seq`. Returns how many of the
 * commands no longer fit. */
uint32_t playback_log_loosely(Playback *playback, const World *town, Id seq);

/* The tick at which a day began, or -1 if the town does not record it. */
int64_t day_first_tick(const World *world, int64_t day);

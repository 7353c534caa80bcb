/* server/run/replay.h
 *
 * Moves a world through time again, by a town's command log: for recovery, replay and forks.
 */
#pragma once
#include "base/progress.h"
#include "command/log.h"
#include "run/runner.h"

typedef struct {
    Runner runner;
    Progress *progress;
    int64_t last_tick;     /* For the progress; 0 if it is not known. */
    const World *original; /* With all its history. If given, each day is checked against it. */
    int64_t matched_tick;  /* The last at which the two were seen to agree. */
    uint32_t days_checked;
} Replay;

/* Fails at the first recorded tick that differs, naming it and its tables. */
bool replay_tick_to(Replay *replay, int64_t tick, Error *error);
/* Repeats a town's log up to last_tick, that tick's commands included. */
bool replay_log(Replay *replay, const World *town, Error *error);
/* Likewise on a world that has gone another way, from the command `seq`. Returns how many of the
 * commands no longer fit. */
uint32_t replay_log_loosely(Replay *replay, const World *town, Id seq);

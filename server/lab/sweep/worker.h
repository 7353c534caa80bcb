/* server/lab/sweep/worker.h
 *
 * A trial in a process of its own, so that a crash fails only that run. Private to sweep/.
 */
#pragma once
#include "common/text.h"
#include <sys/types.h>

/* A zeroed one is idle. */
typedef struct {
    bool busy;
    pid_t pid; /* -1 if it could not be started. */
    int pipe;
    Text output;
} Worker;

void worker_start(Worker *worker, const char *job, const Text *map);
/* Does not wait. Returns trial_run's result once there is one, for the caller to free. */
char *worker_collect(Worker *worker);
void worker_stop(Worker *worker);

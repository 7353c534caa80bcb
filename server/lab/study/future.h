/* server/lab/study/future.h
 *
 * A copy of a town that runs ahead, and shows each hour's records of travel once before it drops
 * them.
 */
#pragma once
#include "base/progress.h"
#include "run/runner.h"

typedef struct {
    Runner runner;
    /* Called as each hour ends, when `journey`, `drive` and `link_count` hold only that hour. */
    void (*watch)(void *context, const World *world);
    void *context;
} Future;

/* Run 0 has the town's own luck. Each other number gives other luck, which is the same for two
 * towns of one seed. `rules` may be NULL for the town's own. The caller sets the watcher, if any.
 */
bool future_begin(Future *future, const World *town, int64_t run, const RuleBook *rules,
                  int threads, Error *error);
/* A zeroed Future may be freed. */
void future_free(Future *future);

/* Where a day lies within some long work. */
typedef struct {
    Progress *progress;
    const char *stage;
    double from, to;
} DayProgress;

/* False if the stopwatch reached the deadline first. */
bool future_reach_midnight(Future *future, double deadline_s, DayProgress progress);

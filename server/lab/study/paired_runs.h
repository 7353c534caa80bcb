/* server/lab/study/paired_runs.h
 *
 * Runs two towns ahead several times. The two of a pair have the same luck, and each pair has other
 * luck, so what differs in all of them is no accident.
 */
#pragma once
#include "base/progress.h"
#include "lab/study/effects.h"
#include "lab/study/volume_changes.h"

enum {
    PAIRED_RUNS_MAX = 1000
};

typedef struct {
    const World *towns[2]; /* Settled, and borrowed for as long as the result is kept. */
    int64_t days, runs;
    double seconds; /* To keep within this it runs fewer days or, failing that, fewer pairs. */
    int threads;
    Row own_district; /* The one whose budget is given too, or NO_ROW. */
} PairedPlan;

typedef struct {
    int64_t days, runs; /* As many as were run, */
    bool cut_short;     /* which may be fewer than planned. */
    Effects effects;
    VolumeChanges volumes;
} PairedRuns;

/* Free the result either way. */
bool paired_runs_make(PairedRuns *result, const PairedPlan *plan, Progress *progress, Error *error);
void paired_runs_free(PairedRuns *result);
/* The table of effects, with `days`, `runs`, `more` and `volumes`. */
json_t *paired_runs_tabulate(const PairedRuns *result);
/* Appends the same as part of a page, with a map. */
void paired_runs_report(Text *html, const PairedRuns *result, const char *const names[2]);

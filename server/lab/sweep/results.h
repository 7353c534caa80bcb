/* server/lab/sweep/results.h
 *
 * A sweep's result file. Each run is committed as it ends, and the rows do not depend on the order
 * in which runs end, or where. While another program has it locked, runs wait in RESULTS.pending.
 */
#pragma once
#include "lab/sweep/plan.h"
#include <jansson.h>

/* Is asked again and again while the file is locked. */
typedef struct {
    bool (*keep_waiting)(void *context);
    void *context;
} LockWait;

typedef struct {
    char *path, *spool_path;
    int lock;
    struct sqlite3 *db;
    LockWait wait;
    bool hurried; /* A lock is not waited for, */
    bool locked;  /* and one was met. */
} Results;

/* Makes the file, or takes up one that the same sweep began. Close it whether or not this succeeds.
 */
bool results_open(Results *results, const char *path, const Sweep *sweep, LockWait wait,
                  Error *error);
void results_close(Results *results);
/* Whether a run has already succeeded. */
bool results_have(const Results *results, int64_t run);
/* Takes what trial_run gave. It alone never waits for a lock. */
bool results_record(Results *results, const Sweep *sweep, int64_t run, const char *outcome,
                    Error *error);
/* Brings in the runs that a lock has kept out. */
bool results_catch_up(Results *results, const Sweep *sweep, Error *error);

/* Fills the summary table. Returns `summary`, with each measure's last x, and `failures`: tables as
 * query_run gives them. */
json_t *results_summarise(Results *results, Error *error);
/* Writes a page of tables and plots and, unless `plots` is NULL, each plot as PLOTS-MEASURE.svg. */
bool results_report(const Results *results, const Sweep *sweep, const json_t *findings,
                    const char *path, const char *plots, Error *error);
/* The summary as people read it, with "12.3 ± 0.4" in a cell. */
json_t *results_in_words(const json_t *findings);

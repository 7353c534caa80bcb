/* server/lab/sweep/results.h
 *
 * A sweep's result file. Each run is committed as it ends, and the rows do not depend on the order
 * in which runs end, or where.
 */
#pragma once
#include "lab/sweep/plan.h"
#include <jansson.h>

typedef struct {
    char *path;
    int lock;
    struct sqlite3 *db;
} Results;

/* Makes the file, or takes up one that the same sweep began. Close it whether or not this succeeds.
 */
bool results_open(Results *results, const char *path, const Sweep *sweep, Error *error);
void results_close(Results *results);
/* Whether a run has already succeeded. */
bool results_have(const Results *results, int64_t run);
/* Takes what trial_run gave. */
bool results_record(Results *results, const Sweep *sweep, int64_t run, const char *outcome,
                    Error *error);

/* Fills the summary table. Returns `summary`, with each measure's last x, and `failures`: tables as
 * query_run gives them. */
json_t *results_summarise(Results *results, Error *error);
/* Writes a page of tables and plots and, unless `plots` is NULL, each plot as PLOTS-MEASURE.svg. */
bool results_report(const Results *results, const Sweep *sweep, const json_t *findings,
                    const char *path, const char *plots, Error *error);
/* The summary as people read it, with "12.3 ± 0.4" in a cell. */
json_t *results_in_words(const json_t *findings);

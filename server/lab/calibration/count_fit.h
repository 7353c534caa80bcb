/* server/lab/calibration/count_fit.h
 *
 * Foresees traffic counts under other parameters, from one day that has been run. Each count is
 * split by who drove past, and each of those parts grows with its own parameters.
 */
#pragma once
#include "lab/calibration/count_table.h"
#include "lab/calibration/least_squares.h"

typedef enum {
    SOURCE_OTHER,            /* Commuters from outside, freight and buses. */
    SOURCE_MOTORWAY_THROUGH, /* From one motorway gateway to another. */
    SOURCE_LESSER_THROUGH,
    SOURCE_VISITORS,
    SOURCE_DUTIES, /* The rest are residents', each with its way home. */
    SOURCE_ERRANDS,
    SOURCE_ERRANDS_BEYOND,
    SOURCE_OUTINGS,
    SOURCE_OUTINGS_BEYOND,
    SOURCES
} Source;

typedef struct {
    const CountTable *table;
    Parameters run_with;
    double (*vehicles)[SOURCES]; /* For each count. */
    double journeys[SOURCES];    /* Residents' by car. */
    Map firsts;                  /* Each link's first count, plus one. */
    Map purposes;                /* Of each resident's last drive that was not home. */
} CountFit;

CountFit count_fit_new(const CountTable *table, Parameters run_with);
void count_fit_free(CountFit *fit);
void count_fit_add_hour(CountFit *fit, const World *world);
/* What the day had. */
double count_fit_simulated(const CountFit *fit, size_t count);
/* Its errors are GEHs, of the counts that are not held out. */
Problem count_fit_problem(const CountFit *fit, bool may_move_car);

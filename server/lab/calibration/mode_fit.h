/* server/lab/calibration/mode_fit.h
 *
 * Foresees mode shares under other parameters, from one day that has been run. A sample of that
 * day's round trips is put to the logit again, and what that changes is added to the day's shares.
 */
#pragma once
#include "lab/calibration/diaries.h"
#include "lab/calibration/least_squares.h"
#include "lab/calibration/mode_table.h"

typedef struct {
    double percent[BANDS_MAX][SURVEYED_MODES];
} Shares;

typedef struct {
    double of[MODES];
} ByMode;

/* A round trip's mean loss by each mode, and the parts of it that go by each rate for a minute. */
typedef struct {
    ByMode all, walking, riding;
    bool has_company;
} TourLosses;

typedef struct {
    const ModeTable *table; /* The caller sets these three, and zeroes the rest. */
    const World *town;      /* With its own rules. */
    Parameters run_with;

    double journeys[BANDS_MAX], metres[BANDS_MAX], beyond_m[BANDS_MAX];
    Shares simulated, sampled; /* The second is what the logit gives for the sample. */
    Diaries diaries;
    VEC(TourLosses) losses;
} ModeFit;

void mode_fit_add_hour(ModeFit *fit, const World *world);
/* The world is at the midnight that ends the day, and is left as it was. */
void mode_fit_end_day(ModeFit *fit, World *world);
/* Its errors are in points. */
Problem mode_fit_problem(const ModeFit *fit);
/* Whether the day had enough such journeys to go by. */
bool mode_fit_covers(const ModeFit *fit, size_t band);
void mode_fit_free(ModeFit *fit);

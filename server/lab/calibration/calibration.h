/* server/lab/calibration/calibration.h
 *
 * Fits a town's rules to mode shares and traffic counts. It runs a weekday on a copy, fits the
 * parameters to what that recorded, and runs the same day again with them, while that promises
 * much.
 */
#pragma once
#include "lab/calibration/count_fit.h"
#include "lab/calibration/mode_fit.h"
#include <jansson.h>

/* A day that has been run. */
typedef struct {
    ModeFit modes;
    CountFit counts;
    RuleBook rules; /* Those that differ from the town's. */
    double cost;
} CalibrationDay;

typedef struct {
    const World *town;
    const ModeTable *modes; /* Either of these two may be NULL. */
    const CountTable *counts;
    int64_t most_days;
    int threads;

    /* calibration_run fills in the rest. */
    RuleBook own_rules;
    VEC(CalibrationDay) days; /* The first has the town's own rules. */
    size_t best;
} Calibration;

/* Free it either way. */
bool calibration_run(Calibration *calibration, Progress *progress, Error *error);
void calibration_free(Calibration *calibration);
/* The fit on the first day and on the best, and the rules that make the difference. It appends the
 * same in words. */
json_t *calibration_report(const Calibration *calibration, Text *text);

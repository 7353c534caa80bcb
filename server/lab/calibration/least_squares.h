/* server/lab/calibration/least_squares.h
 *
 * Fits parameters by Levenberg and Marquardt's method. Their strains count as errors too, so one
 * that the data says nothing about stays where it was.
 */
#pragma once
#include "lab/calibration/parameters.h"

typedef struct {
    bool is_free[FIT_PARAMETERS];
    size_t error_count;
    void (*find_errors)(const void *context, const Parameters *parameters, double *errors);
    const void *context;
} Problem;

/* The sum of the squares of the errors and of the free parameters' strains. */
double problem_cost(const Problem *problem, const Parameters *parameters);
/* Starts from the parameters that it is given. */
void problem_solve(const Problem *problem, Parameters *parameters);

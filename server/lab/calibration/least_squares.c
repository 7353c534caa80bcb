#include "lab/calibration/least_squares.h"
#include "base/geometry.h"

#define NUDGE 1e-4
#define SETTLED 1e-4

enum {
    STEPS_MAX = 40,
    DAMPINGS_MAX = 12,
};

/* Each row ends with its right-hand side. */
typedef struct {
    double rows[FIT_PARAMETERS][FIT_PARAMETERS + 1];
} Equations;

/* The errors and then the strains, for the caller to free. */
static double *residuals_at(const Problem *problem, const Parameters *parameters)
{
    double *residuals = memory_new(problem->error_count + FIT_PARAMETERS, sizeof *residuals);
    problem->find_errors(problem->context, parameters, residuals);
    for (FitParameter i = 0; i < FIT_PARAMETERS; i++)
        residuals[problem->error_count + i] =
            problem->is_free[i] ? parameter_strain(i, parameters->of[i]) : 0;
    return residuals;
}

static double dot(const Problem *problem, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < problem->error_count + FIT_PARAMETERS; i++)
        sum += a[i] * b[i];
    return sum;
}

double problem_cost(const Problem *problem, const Parameters *parameters)
{
    double *residuals = residuals_at(problem, parameters),
           cost = dot(problem, residuals, residuals);
    free(residuals);
    return cost;
}

static Equations normal_equations(const Problem *problem, const Parameters *parameters)
{
    double *residuals = residuals_at(problem, parameters), *slopes[FIT_PARAMETERS] = {0};
    Equations equations = {0};
    for (FitParameter i = 0; i < FIT_PARAMETERS; i++) {
        equations.rows[i][i] = 1;
        if (!problem->is_free[i])
            continue;
        Parameters nudged = *parameters;
        nudged.of[i] += NUDGE;
        slopes[i] = residuals_at(problem, &nudged);
        for (size_t at = 0; at < problem->error_count + FIT_PARAMETERS; at++)
            slopes[i][at] = (slopes[i][at] - residuals[at]) / NUDGE;
        equations.rows[i][FIT_PARAMETERS] = -dot(problem, slopes[i], residuals);
        for (FitParameter j = 0; j <= i; j++)
            equations.rows[i][j] = equations.rows[j][i] =
                slopes[j] ? dot(problem, slopes[i], slopes[j]) : 0;
    }
    for (FitParameter i = 0; i < FIT_PARAMETERS; i++)
        free(slopes[i]);
    free(residuals);
    return equations;
}

/* The strains make the matrix positive definite, so it needs no pivoting. */
static Parameters step_from(Parameters parameters, Equations equations, double damping)
{
    for (FitParameter i = 0; i < FIT_PARAMETERS; i++)
        equations.rows[i][i] *= 1 + damping;
    for (FitParameter i = 0; i < FIT_PARAMETERS; i++) {
        for (FitParameter row = 0; row < FIT_PARAMETERS; row++) {
            double times = row == i ? 0 : equations.rows[row][i] / equations.rows[i][i];
            for (int column = 0; column <= FIT_PARAMETERS; column++)
                equations.rows[row][column] -= times * equations.rows[i][column];
        }
    }
    for (FitParameter i = 0; i < FIT_PARAMETERS; i++)
        parameters.of[i] =
            clamp(parameters.of[i] + equations.rows[i][FIT_PARAMETERS] / equations.rows[i][i],
                  -parameter_limit(i), parameter_limit(i));
    return parameters;
}

void problem_solve(const Problem *problem, Parameters *parameters)
{
    double cost = problem_cost(problem, parameters), was = INFINITY;
    for (int step = 0; step < STEPS_MAX && cost < was * (1 - SETTLED); step++) {
        Equations equations = normal_equations(problem, parameters);
        double damping = 1e-3;
        was = cost;
        for (int i = 0; i < DAMPINGS_MAX && cost == was; i++) {
            Parameters tried = step_from(*parameters, equations, damping);
            double tried_cost = problem_cost(problem, &tried);
            if (tried_cost < cost) {
                cost = tried_cost;
                *parameters = tried;
            }
            damping *= 4;
        }
    }
}

/* server/lab/calibration/parameters.h
 *
 * What calibration may change. A parameter is 0 for the town as it is. It is added to a mode's
 * constant, and is the logarithm of a factor on other rules.
 */
#pragma once
#include "schema/rules.h"

typedef enum {
    FIT_BICYCLE,
    FIT_CAR,
    FIT_TRANSIT,
    FIT_CAR_WITH_COMPANY,
    FIT_WALK_MINUTE,
    FIT_BICYCLE_MINUTE,
    FIT_CAR_MINUTE,
    FIT_TRANSIT_MINUTE,
    FIT_JOINING,
    FIT_ESCORTS,

    FIT_THROUGH, /* The first of demand's. */
    FIT_LESSER_THROUGH,
    FIT_VISITORS,
    FIT_OUTINGS,
    FIT_DRAW,
    FIT_PARAMETERS
} FitParameter;

typedef struct {
    double of[FIT_PARAMETERS];
} Parameters;

/* Its distance from the town's own value, in steps that the fit minds as much as one unit of error.
 */
double parameter_strain(FitParameter parameter, double value);
/* It goes no further from 0 than this, either way. */
double parameter_limit(FitParameter parameter);
/* The lines that differ from the town's own rules, for the caller to free. */
RuleBook parameters_as_rules(const Parameters *parameters, const RuleBook *own);

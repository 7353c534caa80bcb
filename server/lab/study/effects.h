/* server/lab/study/effects.h
 *
 * The figures by which paired runs are judged, and the verdict on each.
 */
#pragma once
#include "lab/study/sample.h"
#include "lab/study/travel_sums.h"
#include <jansson.h>

enum {
    RUNS_FOR_A_VERDICT = 5
};

typedef struct {
    char *name;
    const char *unit, *section;
    int better; /* 1 if more is better, -1 if less is, and 0 if neither. */
    int decimals;
    double value;
} Reading;

typedef VEC(Reading) Readings;

/* One side of a pair, at a midnight. */
typedef struct {
    const World *world;
    const TravelSums *sums;
    double days, unroutable; /* Those that the sums cover. */
    const Groups *groups;    /* The first side's, for both. */
    const double *cost_min;  /* By group, of the journeys that both sides have. */
    Row own_district;        /* Or NO_ROW. */
} Observation;

/* The same measures, in the same order, for all with the same groups. */
Readings readings_take(const Observation *observation);
void readings_free(Readings *readings);

typedef struct {
    Reading measure;
    Sample sides[2], change;
} Effect;

typedef VEC(Effect) Effects;

void effects_add_pair(Effects *effects, const Readings pair[2]);
void effects_free(Effects *effects);
/* Whether there are runs enough, and nought lies outside the interval. */
bool change_is_clear(const Sample *change);
/* A table as query_run gives: measure, unit, without, with, difference, verdict, margin, section.
 */
json_t *effects_tabulate(const Effects *effects);

/* server/sim/measures.h
 *
 * What a map can be coloured by: a number for each building or each link. Measuring needs a
 * settled world, and changes nothing.
 */
#pragma once
#include "world/world.h"

/* What a measure is taken from. */
typedef struct {
    Point at;
    Id link; /* For FOCUS_ROAD. */
} Focus;

typedef struct {
    const char *name, *title, *unit;
    double low, high; /* The ends of its scale; a value may lie beyond them. */
    bool high_is_good;
    TableId table; /* TABLE_building or TABLE_link. */
    /* Is given a NaN for each row of the table, and sets those that have a value. */
    void (*fill)(const World *world, double *values);
    /* Or else each home has the mean of this, which may be NaN, over its residents. */
    double (*of_resident)(const World *world, Row person);
    /* Or else it has this in place of `fill`, and a focus. */
    void (*fill_from)(const World *world, Focus focus, double *values);
    MeasureFocus focus;
    bool logarithmic;
    bool is_job_reach; /* A city's takes seconds, so a live view keeps a JobReach of its own. */
} Measure;

/* Ends with a NULL name. */
extern const Measure measures[];

size_t measure_count(void);
/* Ignores letter case. The error lists the names. */
const Measure *measure_named(const char *name, Error *error);
/* A value for each row of the measure's table, NaN where it has none. The caller frees them. */
double *measure_take(const Measure *measure, const World *world, Focus focus);
/* Likewise, but all NaN. */
double *measure_blank(const Measure *measure, const World *world);
/* Where a value lies on its scale, from 0 to 1 between the ends; and the value half way. */
double measure_share(const Measure *measure, double value);
double measure_middle(const Measure *measure);

/* server/lab/sweep/plan.h
 *
 * A sweep's file, as docs/experiments.md describes it. Reading it checks every point of its grid,
 * and takes in every file that a run needs. Runs count from 1, through all the points of one seed
 * and then the next, so that more seeds only add runs.
 */
#pragma once
#include "lab/scenario/script.h"

typedef struct {
    const Entry *entry;
    Strings values;
} Factor;

typedef struct {
    char *text;
    IniFile ini;
    ScriptSource scenario;
    const Section *head, *measures;
    int64_t seeds, first_seed, days, population; /* The last two are -1 unless given. */
    VEC(Factor) factors;
    Strings x_names;     /* Each measure's first column. */
    Strings points;      /* What trial_run needs for each, as JSON. */
    char *map_path;      /* NULL for a generated plan. */
    Text map;            /* Its bytes. */
    char definition[33]; /* A hash of all that decides a run's rows. */
} Sweep;

/* `seeds` and `days` override the file unless they are 0. Free it whether or not this succeeds. */
bool sweep_read(Sweep *sweep, const char *path, int64_t seeds, int64_t days, Error *error);
void sweep_free(Sweep *sweep);

/* Points count from 0 here, with the last factor changing fastest. */
const char *sweep_value(const Sweep *sweep, size_t point, size_t factor);
/* Fills in the points and the map. Private to sweep/. */
bool sweep_prepare(Sweep *sweep, size_t points, Error *error);

static inline int64_t sweep_runs(const Sweep *sweep)
{
    return sweep->seeds * (int64_t)sweep->points.count;
}

static inline size_t sweep_point_of(const Sweep *sweep, int64_t run)
{
    return (size_t)(run - 1) % sweep->points.count;
}

static inline int64_t sweep_seed_of(const Sweep *sweep, int64_t run)
{
    return sweep->first_seed + (run - 1) / (int64_t)sweep->points.count;
}

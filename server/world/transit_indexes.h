/* server/world/transit_indexes.h
 *
 * What a World holds of public transport beside its tables. None of it is saved.
 */
#pragma once
#include "base/heap.h"
#include "base/map.h"
#include "schema/tables.h"

/* One run of the timetable. */
typedef struct {
    int64_t tick; /* When it is due to leave its first stop. */
    Id course, departure;
} RunStart;

typedef VEC(RunStart) RunStarts;

typedef struct {
    /* Rises whenever stops, courses, departures or transfers change, and on loading. Only for
     * telling that a cache is stale. */
    uint64_t changes;

    RunStarts starts; /* Those around today, in order of time, */
    size_t next_start;
    uint64_t starts_changes;    /* as of this count, */
    int64_t starts_midnight;    /* the day that began at this tick, */
    int64_t starts_ready_ticks; /* and the rule ready_s. */

    Heap runs_due; /* By until_tick; an entry that no longer matches is skipped. */
    /* What this tick's runs_advance has to report (sim/transit/runs.h), as ids of runs. */
    VEC(Id) open, over;

    Map rider_ids, first_riders; /* As in world/riders.h. */
    Map boarding_ids;            /* By stop and line. */
    struct RidePlanner *planner;
    uint64_t road_changes; /* As `changes`, for the streets. */
} TransitIndexes;

static inline void transit_indexes_free(TransitIndexes *transit)
{
    vec_free(&transit->starts);
    vec_free(&transit->runs_due);
    vec_free(&transit->open);
    vec_free(&transit->over);
    map_free(&transit->rider_ids);
    map_free(&transit->first_riders);
    map_free(&transit->boarding_ids);
}

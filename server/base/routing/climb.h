/* server/base/routing/climb.h
 *
 * Searches in a hierarchy, which climb from the terminals' cells towards the top. They only read
 * the hierarchy and its metric, which must be fresh. A zeroed Climber is ready.
 */
#pragma once
#include "base/routing/unpacking.h"

/* How a vertex was reached: as a terminal, or through a cell's matrix by a row or column. */
typedef struct {
    uint32_t cell; /* Or NO_CELL. */
    uint32_t slot : 31;
    uint32_t tied : 1;
} Arrival;

typedef struct {
    uint32_t cell;
    uint32_t sides; /* A bit for the sources' climb, and one for the targets'. */
} Ascent;

typedef struct {
    VEC(uint32_t) costs[2]; /* By rank, from the sources and to the targets; or NO_WAY. */
    VEC(Arrival) arrivals[2];
    VEC(Ascent) waiting, visited;
    VEC(uint32_t) row;
    Hops hops;
} Climber;

typedef enum {
    CLIMB_NONE,
    CLIMB_FOUND,
    CLIMB_UNDECIDED, /* Two paths cost the same, or a source is outside the hierarchy. */
} ClimbResult;

/* Finds the cheapest path if there is only one, so that the dissection never decides a result. */
ClimbResult climb_find(Climber *climber, const Hierarchy *hierarchy, const Metric *metric,
                       const PathQuery *query, GraphPath *path);
/* The least cost from the sources to every vertex, by rank. */
void climb_sweep(Climber *climber, const Hierarchy *hierarchy, const Metric *metric,
                 const Terminals *sources, uint32_t *costs);
void climber_free(Climber *climber);

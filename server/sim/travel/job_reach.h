/* server/sim/travel/job_reach.h
 *
 * The share of the town's jobs that lie within half an hour of each home, by transit and on foot.
 * It takes an isochrone from one home in each square of a grid, so a city's can be found a few at a
 * time while the world changes in between. A zeroed JobReach is ready.
 */
#pragma once
#include "world/world.h"

typedef struct {
    Point from;
    double percent; /* NaN until it has been found. */
} JobSquare;

typedef struct {
    double side_m;
    VEC(JobSquare) squares;
    Map indexes; /* By a square's place, and one more. */
    size_t left; /* To be found in this round. */
} JobReach;

/* Begins a round over the homes as they now are. Squares keep their figures until their turn. */
void job_reach_begin(JobReach *reach, const World *world);
/* Finds so many more squares, for those who leave now. */
void job_reach_advance(JobReach *reach, const World *world, size_t squares);
/* Sets it for each home that has one, by building row. */
void job_reach_fill(const JobReach *reach, const World *world, double *percents);
void job_reach_free(JobReach *reach);

/* server/found/tracts.h
 *
 * A census. Each of its points stands for a tract: the land that is nearest to it, out to about as
 * far as its neighbours. The order of the file's rows does not matter.
 */
#pragma once
#include "base/point_tree.h"
#include "base/progress.h"
#include "world/world.h"

typedef struct {
    Point at;
    double reach_m;
    double people, jobs, schools; /* The last is NAN if unknown. */
} Tract;

typedef struct {
    VEC(Tract) all; /* Neighbours mostly stand together. */
    PointTree index;
    double people, jobs; /* In all. Jobs are 0 if the census has none. */
} Tracts;

/* Takes a world with its map. An unknown population is estimated from the tract's homes, and
 * unknown jobs from its population. Free the tracts even after a failure. */
bool tracts_read(Tracts *tracts, const char *path, const World *world, Progress *progress,
                 Error *error);
/* A position in `all`, or NO_POINT if the census does not reach so far. */
uint32_t tracts_find(Tracts *tracts, Point at);
void tracts_free(Tracts *tracts);

/* A building, and how many people or jobs it has room for and is given. */
typedef struct {
    Row building;
    double room, count;
    double in_tract; /* The sum of its tract's counts, before any overflow. */
} Quota;

typedef VEC(Quota) Quotas;

typedef enum {
    OF_PEOPLE,
    OF_JOBS
} Counted;

/* Shares out a total among the buildings as the census has it, and puts them in its order. Within
 * a tract they are equally full, and what one has no room for goes to the nearest that have. */
void tracts_apportion(Tracts *tracts, const World *world, Counted counted, double total,
                      Quotas *quotas);

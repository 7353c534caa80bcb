/* server/lab/sweep/crew.h
 *
 * Whoever does a sweep's runs: processes on this machine or, under mpirun, one on each rank. Rank 0
 * leads, and alone touches files; it does runs too.
 */
#pragma once
#include "common/error.h"
#include "common/text.h"

typedef struct Crew Crew;

/* `jobs` is how many run at once without MPI. */
Crew *crew_join(int jobs, Error *error);
/* Stops what is still running, and dismisses the other ranks. */
void crew_leave(Crew *crew);
bool crew_leads(const Crew *crew);
/* For the other ranks: works until it is dismissed. */
void crew_follow(Crew *crew);

/* Before the first job. The map must outlast the crew's work. */
void crew_share_map(Crew *crew, const Text *map);
bool crew_has_room(const Crew *crew);
void crew_give(Crew *crew, int64_t run, const char *job);
/* Waits a few milliseconds for a run to end. Returns its result for the caller to free, or NULL. */
char *crew_take(Crew *crew, int64_t *run);

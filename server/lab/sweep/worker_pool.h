/* server/lab/sweep/worker_pool.h
 *
 * Whoever does a sweep's runs: processes on this machine or, under mpirun, one on each rank. Rank 0
 * leads, and alone touches files; it does runs too.
 */
#pragma once
#include "common/error.h"
#include "common/text.h"

typedef struct WorkerPool WorkerPool;

/* `jobs` is how many run at once without MPI. */
WorkerPool *worker_pool_join(int jobs, Error *error);
/* Stops what is still running, and dismisses the other ranks. */
void worker_pool_leave(WorkerPool *workers);
bool worker_pool_leads(const WorkerPool *workers);
/* For the other ranks: works until it is dismissed. */
void worker_pool_follow(WorkerPool *workers);

/* Before the first job. The map must outlast the pool's work. */
void worker_pool_share_map(WorkerPool *workers, const Text *map);
bool worker_pool_has_room(const WorkerPool *workers);
void worker_pool_give(WorkerPool *workers, int64_t run, const char *job);
/* Waits a few milliseconds for a run to end. Returns its result for the caller to free, or NULL. */
char *worker_pool_take(WorkerPool *workers, int64_t *run);

/* server/base/pool.h
 *
 * Worker threads for loops whose iterations write nothing that another reads, so that the result
 * is the same on any number of them. One thread uses a pool at a time, and works as worker 0.
 */
#pragma once
#include <stddef.h>

enum {
    POOL_MAX_THREADS = 64
};

typedef struct Pool Pool;
typedef void PoolTask(void *context, size_t begin, size_t end, int worker);

Pool *pool_new(int threads);
void pool_free(Pool *pool);
/* Covers 0 to count in pieces of at most `piece`, and returns when all are done. With no pool,
 * the caller does them all. */
void pool_run(Pool *pool, size_t count, size_t piece, PoolTask *task, void *context);

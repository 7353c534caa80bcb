#include "base/pool.h"
#include "common/memory.h"
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    pthread_t threads[POOL_MAX_THREADS];
    int thread_count; /* Not counting the caller's. */
    int numbered;
    int working;
    bool open; /* Workers that wake after the job has closed leave it alone. */
    bool stopping;
    unsigned long job;

    PoolTask *task;
    void *context;
    size_t count, piece;
    atomic_size_t next;
};

static void take_pieces(Pool *pool, int worker)
{
    for (size_t begin; (begin = atomic_fetch_add(&pool->next, pool->piece)) < pool->count;) {
        size_t end = begin + pool->piece < pool->count ? begin + pool->piece : pool->count;
        pool->task(pool->context, begin, end, worker);
    }
}

static void *work(void *context)
{
    Pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    int worker = ++pool->numbered;
    for (unsigned long done = 0; !pool->stopping;) {
        if (!pool->open || pool->job == done) {
            pthread_cond_wait(&pool->started, &pool->lock);
            continue;
        }
        done = pool->job;
        pool->working++;
        pthread_mutex_unlock(&pool->lock);
        take_pieces(pool, worker);
        pthread_mutex_lock(&pool->lock);
        if (--pool->working == 0)
            pthread_cond_signal(&pool->finished);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_new(int threads)
{
    assert(threads >= 1 && threads <= POOL_MAX_THREADS);
    Pool *pool = memory_new(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started, NULL);
    pthread_cond_init(&pool->finished, NULL);
    /* With fewer threads than asked for, the results are the same. */
    while (pool->thread_count < threads - 1 &&
           pthread_create(&pool->threads[pool->thread_count], NULL, work, pool) == 0)
        pool->thread_count++;
    return pool;
}

void pool_free(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->started);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_run(Pool *pool, size_t count, size_t piece, PoolTask *task, void *context)
{
    if (!pool || pool->thread_count == 0 || count <= piece) {
        for (size_t begin = 0; begin < count; begin += piece)
            task(context, begin, begin + piece < count ? begin + piece : count, 0);
        return;
    }
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->piece = piece;
    atomic_store_explicit(&pool->next, 0, memory_order_relaxed);

    pthread_mutex_lock(&pool->lock);
    pool->job++;
    pool->open = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);
    take_pieces(pool, 0);

    pthread_mutex_lock(&pool->lock);
    pool->open = false;
    while (pool->working > 0)
        pthread_cond_wait(&pool->finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

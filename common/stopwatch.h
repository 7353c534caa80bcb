/* common/stopwatch.h
 *
 * Real time, for pacing and progress. Nothing that decides the town's state may read it.
 */
#pragma once
#include <time.h>

static inline double stopwatch_read(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Seconds since an arbitrary moment; never goes back. */
static inline double stopwatch_s(void)
{
    return stopwatch_read(CLOCK_MONOTONIC);
}

/* Processor seconds that the calling thread has used. */
static inline double stopwatch_thread_s(void)
{
    return stopwatch_read(CLOCK_THREAD_CPUTIME_ID);
}

/* A time of stopwatch_s, for a wait on CLOCK_MONOTONIC. */
static inline struct timespec stopwatch_moment(double time_s)
{
    time_t whole_s = (time_t)time_s;
    return (struct timespec){whole_s, (long)((time_s - (double)whole_s) * 1e9)};
}

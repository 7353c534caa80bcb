/* server/lab/mpi/ranks.h
 *
 * The little of MPI that a sweep needs, as borough-mpi.so exports it. MPI itself ends every rank
 * if a call fails.
 */
#pragma once
#include <stddef.h>

typedef struct {
    void (*start)(int *rank, int *count);
    void (*send)(int rank, const void *bytes, size_t size);
    /* Does not wait. Returns a message for the caller to free, or NULL. */
    void *(*receive)(int *rank, size_t *size);
    void (*finish)(void);
} Ranks;

extern const Ranks borough_ranks;

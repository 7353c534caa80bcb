#include "lab/mpi/ranks.h"
#include <limits.h>
#include <mpi.h>
#include <stdlib.h>

static void start(int *rank, int *count)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, rank);
    MPI_Comm_size(MPI_COMM_WORLD, count);
}

static void send_bytes(int rank, const void *bytes, size_t size)
{
    if (size > INT_MAX)
        MPI_Abort(MPI_COMM_WORLD, 1);
    MPI_Send(bytes, (int)size, MPI_BYTE, rank, 0, MPI_COMM_WORLD);
}

/* A blocking receive would spin on the core that this rank's run needs. */
static void *receive_bytes(int *rank, size_t *size)
{
    int waiting, count;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    if (!waiting)
        return NULL;
    MPI_Get_count(&status, MPI_BYTE, &count);
    void *bytes = malloc((size_t)count + 1);
    if (!bytes)
        MPI_Abort(MPI_COMM_WORLD, 1);
    MPI_Recv(bytes, count, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    *rank = status.MPI_SOURCE;
    *size = (size_t)count;
    return bytes;
}

static void finish(void)
{
    MPI_Finalize();
}

const Ranks borough_ranks = {start, send_bytes, receive_bytes, finish};

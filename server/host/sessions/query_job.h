/* server/host/sessions/query_job.h
 *
 * One query, what-if or check of a sketch. `borough sql` or `borough what-if` works it out from the
 * save, under a thread that also prepares the answer, so that the simulation thread only passes
 * that on.
 */
#pragma once
#include "host/state.h"
#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>

struct QueryJob {
    CommandKind kind; /* sql, what_if or check_sketch. */
    Session *session; /* NULL once it has gone. */
    Id player;
    Id motion; /* Instead of those, if it is the server's own forecast for one. */
    int64_t request;
    double asked_s;
    Strings arguments;
    char *save; /* One of those. */
    int wake;
    bool started;
    pthread_t thread;
    atomic_bool unwanted, finished;

    /* These are the thread's until it has finished. */
    Bytes table; /* The message; empty after a failure. */
    Text words;
};

/* NULL for a query. */
const char *query_job_sketch(const Command *command);
/* With no session, it has the host's rights. */
QueryJob *query_job_new(const Server *server, Session *session, int64_t request,
                        const Command *command);
void query_job_start(QueryJob *job);
/* Stops its process, and waits for that. */
void query_job_free(QueryJob *job);
/* Packs a table of query_run's as a `table` message. */
void query_job_encode_table(Bytes *out, int64_t request, const json_t *table);

/* server/host/relay/status_log.h
 *
 * What the server's log says of one Redis server. A trouble is logged when it begins and when it is
 * over, however often it is met in between.
 */
#pragma once
#include "host/relay/messages.h"

enum {
    OUTAGE_CAUSES_MAX = 8
};

/* Start with only `options` set. */
typedef struct {
    const RelayOptions *options;
    bool connected;
    size_t cause_count;
    Error causes[OUTAGE_CAUSES_MAX]; /* Those logged since it last was. */
    char *refused[POST_KINDS];       /* The channel that was logged as refused, or NULL. */
} StatusLog;

/* After an outage, only a connection that has `lasted` counts. */
void status_log_connected(StatusLog *log, bool lasted);
void status_log_failed(StatusLog *log, const char *cause);
/* `refusal` is NULL if Redis took the post. */
void status_log_published(StatusLog *log, const Post *post, const char *refusal);
void status_log_free(StatusLog *log);

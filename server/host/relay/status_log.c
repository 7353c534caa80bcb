#include "host/relay/status_log.h"
#include "common/log.h"
#include <string.h>

#define SAY(log, format, ...)                                                                      \
    log_line("Redis at %s port %d, for %s: " format, (log)->options->host, (log)->options->port,   \
             (log)->options->space, __VA_ARGS__)

void status_log_connected(StatusLog *log, bool lasted)
{
    if (log->connected || (log->cause_count && !lasted))
        return;
    SAY(log, "%s", "connected");
    log->connected = true;
    log->cause_count = 0;
}

void status_log_failed(StatusLog *log, const char *cause)
{
    log->connected = false;
    for (size_t i = 0; i < log->cause_count; i++) {
        if (strcmp(log->causes[i].text, cause) == 0)
            return;
    }
    if (log->cause_count == OUTAGE_CAUSES_MAX)
        return;
    error_set(&log->causes[log->cause_count++], "%s", cause);
    SAY(log, "%s; trying again", cause);
}

/* An ACL may allow some agents' channels and not others, so only the same one ends a refusal. */
void status_log_published(StatusLog *log, const Post *post, const char *refusal)
{
    char **refused = &log->refused[post->kind];
    if (refusal && !*refused) {
        *refused = text_format("%s", post->channel);
        SAY(log, "it refuses messages to %s: %.200s", post->channel, refusal);
    } else if (!refusal && *refused && strcmp(*refused, post->channel) == 0) {
        SAY(log, "it takes messages to %s again", post->channel);
        free(*refused);
        *refused = NULL;
    }
}

void status_log_free(StatusLog *log)
{
    for (size_t i = 0; i < COUNT_OF(log->refused); i++)
        free(log->refused[i]);
}

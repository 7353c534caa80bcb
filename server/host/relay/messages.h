/* server/host/relay/messages.h
 *
 * The JSON that passes through Redis, as docs/airspace.md describes it.
 */
#pragma once
#include "host/relay/options.h"
#include "protocol/commands.h"
#include <jansson.h>

enum {
    RELAY_MESSAGE_MAX_BYTES = 4096
};

typedef enum {
    RELAY_CHANGE,
    RELAY_POSITION,
    RELAY_REMOVE,
} RelayVerb;

typedef struct {
    RelayVerb verb;
    RelayFlyCommand flight; /* Its arena and name serve every verb. */
} RelayRequest;

/* Even on failure, flight.name holds the sender if one can be made out, and is otherwise empty. */
bool relay_parse(RelayRequest *request, const char *space, const char *bytes, size_t size,
                 Error *error);

typedef enum {
    POST_AGENT,
    POST_ERRORS,
    POST_TOWN,
    POST_KINDS
} PostKind;

/* A message on its way out. Whoever holds it frees both texts. */
typedef struct {
    PostKind kind; /* Of its channel. */
    char *channel, *json;
} Post;

/* Each takes over the payload. With an empty name, it goes to the namespace's errors. */
Post post_to_agent(const char *space, const char *name, const char *event, json_t *payload);
Post post_to_town(const char *space, const char *event, json_t *payload);
Post post_error(const char *space, const char *name, const char *message);
void post_free(Post *post);

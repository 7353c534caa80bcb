#include "host/relay/messages.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>

#define SENDER_KEY "\"sender\""

static bool take_sender(char name[RELAY_NAME_SIZE], const json_t *value)
{
    const char *text = json_string_value(value);
    long length = text ? text_length(text, json_string_length(value)) : 0;
    if (length < 1 || length > RELAY_NAME_MAX)
        return false;
    text_clean(name, RELAY_NAME_SIZE, text);
    if (strcmp(text_trim(name), text) != 0)
        name[0] = '\0';
    return name[0];
}

/* NaN and 1e999 spoil a whole message as JSON, and its sender should still be told. */
static void salvage_sender(char name[RELAY_NAME_SIZE], const char *bytes, size_t size)
{
    const char *key = memmem(bytes, size, SENDER_KEY, strlen(SENDER_KEY));
    const char *colon = key ? memchr(key, ':', size - (size_t)(key - bytes)) : NULL;
    if (!colon)
        return;
    json_t *value = json_loadb(colon + 1, size - (size_t)(colon + 1 - bytes),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, NULL);
    take_sender(name, value);
    json_decref(value);
}

typedef struct {
    Argument items[8];
    char numbers[8][32];
    size_t count;
} Draft;

static bool add_vector(Draft *draft, const json_t *payload, const char *field,
                       const char *const keys[3], Error *error)
{
    static const char *const axes[] = {"x", "y", "z"};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const json_t *value = json_object_get(json_object_get(payload, field), axes[i]);
        if (!json_is_number(value))
            return error_set(error, "payload.%s.%s must be a number", field, axes[i]);
        char *number = draft->numbers[draft->count];
        snprintf(number, sizeof *draft->numbers, "%.17g", json_number_value(value));
        draft->items[draft->count++] = (Argument){keys[i], number};
    }
    return true;
}

/* By way of the command's declaration, which has the limits and the defaults. */
static bool parse_change(RelayFlyCommand *flight, const json_t *payload, Error *error)
{
    Draft draft = {.items = {{"arena", flight->arena}, {"name", flight->name}}, .count = 2};
    const json_t *position = json_object_get(payload, "position");
    Command command;
    if (!add_vector(&draft, payload, "newVector", (const char *[]){"vx", "vy", "vz"}, error) ||
        (position && !json_is_null(position) &&
         !add_vector(&draft, payload, "position", (const char *[]){"x", "y", "z"}, error)) ||
        !command_parse(&command, "relay_fly", (Arguments){draft.items, draft.count}, error))
        return false;
    *flight = command.as.relay_fly;
    return true;
}

static bool parse_object(RelayRequest *request, const json_t *object, Error *error)
{
    static const char *const verbs[] = {"change", "position", "remove"};
    if (!take_sender(request->flight.name, json_object_get(object, "sender")))
        return error_set(error,
                         "a message needs a sender: a name of 1 to %d characters, with no "
                         "control characters and no space at either end",
                         RELAY_NAME_MAX);
    const char *type = json_string_value(json_object_get(object, "eventType"));
    for (size_t verb = 0; type && verb < COUNT_OF(verbs); verb++) {
        if (strcmp(type, verbs[verb]) != 0)
            continue;
        request->verb = (RelayVerb)verb;
        return verb != RELAY_CHANGE ||
               parse_change(&request->flight, json_object_get(object, "payload"), error);
    }
    return error_set(error, "eventType must be change, position or remove");
}

bool relay_parse(RelayRequest *request, const char *space, const char *bytes, size_t size,
                 Error *error)
{
    *request = (RelayRequest){0};
    snprintf(request->flight.arena, sizeof request->flight.arena, "%s", space);
    if (size > RELAY_MESSAGE_MAX_BYTES) {
        salvage_sender(request->flight.name, bytes, RELAY_MESSAGE_MAX_BYTES);
        return error_set(error, "a message may have at most %d bytes", RELAY_MESSAGE_MAX_BYTES);
    }
    json_error_t fault;
    json_t *object = json_loadb(bytes, size, JSON_DECODE_INT_AS_REAL, &fault);
    if (!object) {
        salvage_sender(request->flight.name, bytes, size);
        return error_set(error, "not JSON with finite numbers: %s", fault.text);
    }
    bool ok = parse_object(request, object, error);
    json_decref(object);
    return ok;
}

static char *envelope(const char *event, json_t *payload)
{
    json_t *object =
        json_pack("{ss ss so}", "eventType", event, "sender", "borough", "payload", payload);
    char *json = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15));
    assert(json);
    json_decref(object);
    return json;
}

Post post_to_agent(const char *space, const char *name, const char *event, json_t *payload)
{
    char *json = envelope(event, payload);
    return *name ? (Post){POST_AGENT, text_format("%s:agent:%s", space, name), json}
                 : (Post){POST_ERRORS, text_format("%s:errors", space), json};
}

Post post_to_town(const char *space, const char *event, json_t *payload)
{
    return (Post){POST_TOWN, text_format("%s:town", space), envelope(event, payload)};
}

Post post_error(const char *space, const char *name, const char *message)
{
    char clean[sizeof(Error)];
    text_clean(clean, sizeof clean, message);
    return post_to_agent(space, name, "error", json_pack("{ss}", "message", clean));
}

void post_free(Post *post)
{
    free(post->channel);
    free(post->json);
}

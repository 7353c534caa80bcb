#include "client/terminal/net/session.h"
#include "client/terminal/interrupt.h"
#include "common/stopwatch.h"
#include "protocol/decode.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

#define JOIN_TIMEOUT_S 10.0
/* Bounds how late we notice a deadline, or a signal that came just before the sleep. */
#define LONGEST_SLEEP_S 0.5
/* Vehicles stop rather than run on when frames stay away. */
#define LONGEST_GUESS_S 1.0

/* The caller has set `trouble`. */
static Event end(Session *session, SessionState state)
{
    connection_close(session->connection);
    session->state = state;
    return (Event){.kind = EVENT_ENDED};
}

static Event end_on_nonsense(Session *session)
{
    error_context(&session->trouble, "cannot understand %s", session->link->authority);
    return end(session, SESSION_REFUSED);
}

static Event on_ending(Session *session, const Ending *ending)
{
    const char *server = session->link->authority;
    if (*ending->reason.text)
        error_set(&session->trouble, "%s: %s", server, ending->reason.text);
    else if (ending->opened)
        error_set(&session->trouble, "lost the connection to %s", server);
    else
        error_set(&session->trouble, "cannot connect to %s; is a Borough server running there?",
                  server);
    bool final = ending->code == CLOSE_TOO_LARGE || ending->code == CLOSE_MALFORMED ||
                 ending->code == CLOSE_WRONG_TOKEN || ending->code == CLOSE_WRONG_VERSION;
    return end(session, final ? SESSION_REFUSED : SESSION_LOST);
}

static void replace(Message **kept, Message *message)
{
    message_free(*kept);
    *kept = message;
}

static Event on_welcome(Session *session, Message *message)
{
    const WelcomeMessage *welcome = &message->as.welcome;
    bool same_town =
        session->welcome && strcmp(session->welcome->as.welcome.town_id, welcome->town_id) == 0;
    replace(&session->welcome, message);
    if (welcome->bounds.count != 2 || welcome->centre.count != 1) {
        error_set(&session->trouble, "its welcome does not say where the town is");
        return end_on_nonsense(session);
    }
    if (!same_town &&
        !identity_load(&session->identity, welcome->town_id, session->name, &session->warning))
        error_context(&session->warning, "cannot store your key, so this name may be refused "
                                         "next time");
    connection_send(session->connection,
                    &(Message){MESSAGE_join, .as.join = {session->name, session->identity.key}});
    return (Event){.kind = EVENT_NONE};
}

static Event on_joined(Session *session, const JoinedMessage *joined)
{
    if (!session->welcome) {
        error_set(&session->trouble, "it sent no welcome");
        return end_on_nonsense(session);
    }
    if (!joined->ok) {
        error_set(&session->trouble, "%s", joined->error);
        return end(session, SESSION_REFUSED);
    }
    replica_free(&session->replica);
    session->state = SESSION_JOINED;
    return (Event){.kind = EVENT_JOINED};
}

static Event on_frame(Session *session, const FrameMessage *frame, size_t bytes)
{
    if (!replica_apply(&session->replica, frame, &session->trouble)) {
        replica_free(&session->replica);
        return end_on_nonsense(session);
    }
    session->frame_at_s = stopwatch_s();
    return (Event){.kind = EVENT_FRAME, .bytes = bytes};
}

static Event on_message(Session *session, const Bytes *bytes)
{
    Message *message = decode_message(bytes->items, bytes->count, FROM_SERVER, &session->trouble);
    if (!message)
        return end_on_nonsense(session);
    Event event = {.kind = EVENT_NONE};
    switch (message->type) {
    case MESSAGE_welcome:
        return on_welcome(session, message);
    case MESSAGE_result:
        replace(&session->result, message);
        return (Event){.kind = EVENT_RESULT, .result = &message->as.result};
    case MESSAGE_joined:
        event = on_joined(session, &message->as.joined);
        break;
    case MESSAGE_frame:
        event = on_frame(session, &message->as.frame, bytes->count);
        break;
    default:
        break;
    }
    message_free(message);
    return event;
}

Event session_next(Session *session)
{
    Event event = {.kind = EVENT_NONE};
    if (session->state != SESSION_JOINING && session->state != SESSION_JOINED)
        return event;
    for (Bytes bytes; connection_take(session->connection, &bytes);) {
        event = on_message(session, &bytes);
        vec_free(&bytes);
        if (event.kind != EVENT_NONE)
            return event;
    }
    const Ending *ending = connection_ending(session->connection);
    if (ending)
        return on_ending(session, ending);
    if (session->state == SESSION_JOINING && stopwatch_s() > session->join_by_s) {
        error_set(&session->trouble, "%s does not answer", session->link->authority);
        return end(session, SESSION_LOST);
    }
    return event;
}

void session_wait(Session *session, double timeout_s)
{
    connection_wait(session->connection, fmin(timeout_s, LONGEST_SLEEP_S));
}

void session_reconnect(Session *session)
{
    session->state = SESSION_JOINING;
    session->join_by_s = stopwatch_s() + JOIN_TIMEOUT_S;
    connection_open(session->connection, session->link);
    connection_send(session->connection,
                    &(Message){MESSAGE_hello, .as.hello = {WIRE_VERSION, session->link->token}});
}

bool session_open(Session *session, const Link *link, const char *name, Error *error)
{
    *session = (Session){.link = link, .name = name, .connection = connection_new(error)};
    if (!session->connection)
        return false;
    session_reconnect(session);
    while (session->state == SESSION_JOINING && !interrupted()) {
        if (session_next(session).kind == EVENT_NONE)
            session_wait(session, JOIN_TIMEOUT_S);
    }
    if (*session->warning.text)
        fprintf(stderr, "borough-client: warning: %s\n", session->warning.text);
    if (session->state == SESSION_JOINED)
        return true;
    error_set(error, "%s", interrupted() ? "interrupted" : session->trouble.text);
    session_close(session);
    return false;
}

void session_close(Session *session)
{
    connection_free(session->connection);
    replace(&session->welcome, NULL);
    replace(&session->result, NULL);
    replica_free(&session->replica);
}

static bool send_joined(Session *session, const Message *message)
{
    if (session->state != SESSION_JOINED)
        return false;
    connection_send(session->connection, message);
    return true;
}

void session_view(Session *session, ViewMessage view)
{
    send_joined(session, &(Message){MESSAGE_view, .as.view = view});
}

void session_inspect(Session *session, Subject subject, int64_t id)
{
    send_joined(session, &(Message){MESSAGE_inspect, .as.inspect = {(int)subject, id}});
}

int64_t session_command(Session *session, const char *name, Arguments arguments, bool preview)
{
    int64_t id = ++session->commands_sent;
    Message message = {MESSAGE_command, .as.command = {id, name, arguments, preview}};
    return send_joined(session, &message) ? id : 0;
}

const TownRow *session_town(const Session *session)
{
    static const TownRow unknown = {.warning = ""};
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_town);
    const TownRow *town = replica_next(&rows);
    return town ? town : &unknown;
}

double session_tick(const Session *session)
{
    double since_s = fmin(stopwatch_s() - session->frame_at_s, LONGEST_GUESS_S);
    return (double)session->replica.tick + since_s * (double)session_town(session)->ticks_per_s;
}

const Point *session_bounds(const Session *session)
{
    return session->welcome->as.welcome.bounds.items;
}

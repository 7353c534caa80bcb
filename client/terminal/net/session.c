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
#define FIRST_RETRY_S 0.25
#define LONGEST_RETRY_S 2.0
/* After this long away, a player would be surprised to see an old command carried out. */
#define RESEND_WITHIN_S 30.0
#define CURSOR_GAP_S 0.25

/* The caller has set `trouble`. */
static Event end(Session *session, SessionState state)
{
    connection_close(session->connection);
    if (session->state == SESSION_JOINED)
        session->give_up_at_s = stopwatch_s() + RESEND_WITHIN_S;
    session->state = state;
    session->retry_gap_s = fmin(fmax(session->retry_gap_s * 2, FIRST_RETRY_S), LONGEST_RETRY_S);
    session->retry_at_s = stopwatch_s() + session->retry_gap_s;
    return (Event){.kind = EVENT_ENDED};
}

static Event end_on_nonsense(Session *session)
{
    error_context(&session->trouble, "cannot understand %s", session->link->url.authority);
    return end(session, SESSION_REFUSED);
}

static Event on_ending(Session *session, const Ending *ending)
{
    const char *server = session->link->url.authority;
    if (*ending->reason.text)
        error_set(&session->trouble, "%s: %s", server, ending->reason.text);
    else if (ending->opened)
        error_set(&session->trouble, "lost the connection to %s", server);
    else
        error_set(&session->trouble, "cannot connect to %s; is a Borough server running there?",
                  server);
    bool final = ending->untrusted || ending->code == CLOSE_TOO_LARGE ||
                 (ending->code >= CLOSE_MALFORMED && ending->code != CLOSE_FULL);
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
    /* The commands were meant for the town that was there before. */
    if (!same_town)
        unanswered_free(&session->unanswered);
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
    session->player_id = joined->id;
    session->role = (Role)joined->role;
    session->retry_gap_s = 0;
    session->cursor_moved = session->cursor.shown;
    connection_send(session->connection,
                    &(Message){MESSAGE_visit, .as.visit = {session->visit.key}});
    unanswered_resend(&session->unanswered, session->connection);
    return (Event){.kind = EVENT_JOINED};
}

static Event on_frame(Session *session, const FrameMessage *frame, size_t bytes)
{
    if (!replica_apply(&session->replica, frame, &session->trouble)) {
        replica_free(&session->replica);
        return end_on_nonsense(session);
    }
    session->frame_at_s = stopwatch_s();
    ReplicaCursor players = replica_rows(&session->replica, LAYER_player);
    for (const PlayerRow *player; (player = replica_next(&players));) {
        if (player->id == session->player_id)
            session->role = (Role)player->role;
    }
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
        unanswered_remove(&session->unanswered, message->as.result.id);
        return (Event){.kind = EVENT_RESULT, .result = &message->as.result};
    case MESSAGE_table:
        replace(&session->table, message);
        return event;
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

static Event give_up(Session *session)
{
    session->given_up =
        (ResultMessage){session->unanswered.items[0].id,
                        false,
                        "the server stayed away, so the command may or may not have been applied",
                        "",
                        {0}};
    unanswered_remove(&session->unanswered, session->given_up.id);
    return (Event){.kind = EVENT_RESULT, .result = &session->given_up};
}

static void send_cursor(Session *session)
{
    if (session->state != SESSION_JOINED || !session->cursor_moved ||
        stopwatch_s() < session->cursor_due_s)
        return;
    connection_send(session->connection, &(Message){MESSAGE_cursor, .as.cursor = session->cursor});
    session->cursor_moved = false;
    session->cursor_due_s = stopwatch_s() + CURSOR_GAP_S;
}

static void start_joining(Session *session)
{
    session->state = SESSION_JOINING;
    session->join_by_s = stopwatch_s() + JOIN_TIMEOUT_S;
    connection_open(session->connection);
    connection_send(session->connection,
                    &(Message){MESSAGE_hello, .as.hello = {WIRE_VERSION, session->link->token}});
}

Event session_next(Session *session)
{
    Event event = {.kind = EVENT_NONE};
    if (session->state != SESSION_JOINED && session->unanswered.count &&
        stopwatch_s() >= session->give_up_at_s)
        return give_up(session);
    if (session->state == SESSION_LOST && stopwatch_s() >= session->retry_at_s)
        start_joining(session);
    send_cursor(session);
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
        error_set(&session->trouble, "%s does not answer", session->link->url.authority);
        return end(session, SESSION_LOST);
    }
    return event;
}

void session_wait(Session *session, double timeout_s)
{
    if (session->state == SESSION_LOST)
        timeout_s = fmin(timeout_s, session->retry_at_s - stopwatch_s());
    if (session->state == SESSION_JOINED && session->cursor_moved)
        timeout_s = fmin(timeout_s, session->cursor_due_s - stopwatch_s());
    connection_wait(session->connection, fmin(timeout_s, LONGEST_SLEEP_S));
}

bool session_open(Session *session, const Link *link, const char *name, Error *error)
{
    *session = (Session){.link = link,
                         .name = name,
                         .connection = connection_new(link, error),
                         .visit = identity_new()};
    if (!session->connection)
        return false;
    start_joining(session);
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
    replace(&session->table, NULL);
    unanswered_free(&session->unanswered);
    replica_free(&session->replica);
}

/* Connections as they come, speak and go. */
#include "host/sessions/sessions.h"
#include "host/absences.h"
#include "protocol/decode.h"
#include <time.h>

static void open_session(Server *server, const NetEvent *event)
{
    Connection *connection = event->connection;
    Session *session = memory_new(1, sizeof *session);
    *session = (Session){.connection = connection, .id = ++server->last_session};
    *net_owner(connection) = session;
    vec_push(&server->sessions, session);
    admission_greet(server, session, event);
}

static void close_session(Server *server, Connection *connection)
{
    Session *session = *net_owner(connection);
    net_release(connection);
    if (!session)
        return;
    size_t kept = 0;
    FOR_EACH (other, &server->sessions) {
        if (*other != session)
            server->sessions.items[kept++] = *other;
    }
    server->sessions.count = kept;
    FOR_EACH (ack, &server->pending_acks) {
        if (ack->session == session)
            ack->session = NULL;
    }
    query_queue_forget(server, session);
    if (session->viewer) {
        PlayerTable *player = &server->town->world->player;
        player->seen_unix_s[table_row(&player->rows, session->credentials.player)] = time(NULL);
        absence_begin(server, session);
        server->joined -= !session->dismissed;
        viewer_close(session->viewer);
    }
    free(session);
}

/* False if the message is out of turn. */
static bool hear(Server *server, Session *session, const Message *message)
{
    if (!session->viewer) {
        if (message->type == MESSAGE_join)
            joining_hear(server, session, &message->as.join);
        return message->type == MESSAGE_join;
    }
    switch (message->type) {
    case MESSAGE_command:
        requests_hear(server, session, &message->as.command);
        return true;
    case MESSAGE_visit:
        session->visit = secret_hash(message->as.visit.id);
        session->has_visit = true;
        return true;
    case MESSAGE_cursor:
        presence_point(session, &message->as.cursor);
        return true;
    default:
        return viewer_hear(session->viewer, message);
    }
}

void sessions_receive(Server *server)
{
    net_receive(server->net, &server->events);
    FOR_EACH (event, &server->events) {
        Session *session = *net_owner(event->connection);
        if (event->type == NET_OPENED)
            open_session(server, event);
        else if (event->type == NET_CLOSED)
            close_session(server, event->connection);
        else if (!session->dismissed && !hear(server, session, event->message))
            session_dismiss(server, session, CLOSE_MALFORMED, "A message came out of turn.");
        message_free(event->message);
    }
}

void sessions_end(Server *server)
{
    net_receive(server->net, &server->events);
    FOR_EACH (event, &server->events) {
        if (event->type == NET_CLOSED)
            close_session(server, event->connection);
        message_free(event->message);
    }
    assert(server->sessions.count == 0);
}

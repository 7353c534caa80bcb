#include "host/replies.h"

void session_send(Server *server, Session *session, Message message)
{
    server->outgoing.count = 0;
    encode_message(&server->outgoing, &message);
    net_send(server->net, session->connection, &server->outgoing);
}

void session_reply(Server *server, Session *session, int64_t request, bool ok, const char *words)
{
    session_reply_selecting(server, session, request, ok, words, (Points){0});
}

void session_reply_selecting(Server *server, Session *session, int64_t request, bool ok,
                             const char *words, Points selected)
{
    ResultMessage result = {request, ok, ok ? "" : words, ok ? words : "", selected};
    session_send(server, session, (Message){MESSAGE_result, .as.result = result});
}

void session_dismiss(Server *server, Session *session, CloseCode code, const char *reason)
{
    net_close(server->net, session->connection, code, reason);
    server->joined -= session->viewer && !session->dismissed;
    session->dismissed = true;
}

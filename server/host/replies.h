/* server/host/replies.h
 *
 * Sending to one session.
 */
#pragma once
#include "host/state.h"

void session_send(Server *server, Session *session, Message message);
/* `words` are the summary or the refusal. */
void session_reply(Server *server, Session *session, int64_t request, bool ok, const char *words);
/* Likewise, with the ends of the links that a previewed command selects. */
void session_reply_selecting(Server *server, Session *session, int64_t request, bool ok,
                             const char *words, Points selected);
void session_dismiss(Server *server, Session *session, CloseCode code, const char *reason);

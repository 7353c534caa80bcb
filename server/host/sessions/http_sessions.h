/* server/host/sessions/http_sessions.h
 *
 * Who may read the pages. A session's token stands for a joined player until the server stops, so
 * that a browser's cookie need hold neither a link's token nor a key.
 */
#pragma once
#include "host/state.h"

typedef struct {
    char text[64];
} HttpToken;

HttpToken http_session_token(const Server *server, Credentials credentials);

typedef struct {
    Credentials credentials;
    Role role;
    bool by_cookie;
} Reader;

/* Takes a session's token or a link's token, from the Bearer header or else the cookie. */
bool reader_identify(Server *server, const Exchange *exchange, Reader *reader, Error *error);
/* Appends the value of the Set-Cookie header that lets this reader in. */
void reader_cookie(const Server *server, const Reader *reader, Text *header);

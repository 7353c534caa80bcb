/* server/host/passes.h
 *
 * Who may read the pages. A pass stands for a joined player until the server stops, so that a
 * browser's cookie need hold neither a link's token nor a key.
 */
#pragma once
#include "host/state.h"

typedef struct {
    char text[64];
} Pass;

Pass pass_for(const Server *server, Credentials credentials);

typedef struct {
    Credentials credentials;
    Role role;
    bool by_cookie;
} Reader;

/* Takes a pass or a link's token, from the Bearer header or else the cookie. */
bool reader_identify(Server *server, const Exchange *exchange, Reader *reader, Error *error);
/* Appends the value of the Set-Cookie header that lets this reader in. */
void reader_cookie(const Server *server, const Reader *reader, Text *header);

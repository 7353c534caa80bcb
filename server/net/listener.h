/* server/net/listener.h
 *
 * The listening socket. It is ours rather than libwebsockets', which can bind every address when
 * asked for one and does not say why a bind failed.
 */
#pragma once
#include "common/error.h"

typedef struct {
    int socket;
    bool on_loopback;
    char authority[80]; /* ADDR:PORT as a link should have it. */
} Listener;

/* Port 0 picks a free one. */
bool listener_open(Listener *listener, const char *address, int port, Error *error);
/* A connection that is waiting, or -1. */
int listener_accept(const Listener *listener);

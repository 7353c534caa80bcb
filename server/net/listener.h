/* server/net/listener.h
 *
 * The listening socket. It is ours rather than libwebsockets', which can bind every address when
 * asked for one and does not say why a bind failed.
 */
#pragma once
#include "common/error.h"
#include "net/address.h"

typedef struct {
    int socket; /* -1 if there is none. */
    bool on_loopback;
    IpText name; /* Its address as a link should have it. */
    int port;
} Listener;

/* Port 0 picks a free one. The caller closes the socket, whether or not this succeeds. */
bool listener_bind(Listener *listener, const char *address, int port, Error *error);
bool listener_listen(const Listener *listener, Error *error);
/* A connection that is waiting, or -1. */
int listener_accept(const Listener *listener, IpAddress *peer);

/* server/net/listener.h
 *
 * The listening socket. It is ours rather than libwebsockets', which can bind every address when
 * asked for one and does not say why a bind failed.
 */
#pragma once
#include "common/error.h"
#include "net/address.h"

typedef struct {
    int socket;                  /* -1 if there is none. */
    struct sockaddr_in6 address; /* Or one of IPv4, which is smaller. */
    bool on_loopback;
    IpText name; /* Once it is open: its address as a link should have it. */
    int port;
} Listener;

/* Finds the address, and says whether it is on loopback. Port 0 picks a free one. */
bool listener_prepare(Listener *listener, const char *address, int port, Error *error);
/* The caller closes the socket, whether or not this succeeds. */
bool listener_open(Listener *listener, Error *error);
/* A connection that is waiting, or -1. */
int listener_accept(const Listener *listener, IpAddress *peer);

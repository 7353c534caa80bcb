/* server/net/net.h
 *
 * The network thread: it serves the web client, admits WebSockets that say hello, and
 * decodes what they send. The simulation thread calls everything here, and never waits for a
 * socket. Both directions are bounded for each connection: one that sends faster than it is heard
 * is not read from, and one that does not read is cut off.
 */
#pragma once
#include "net/access.h"
#include "net/exchange.h"
#include "net/site.h"
#include "protocol/encode.h"

typedef struct Net Net;
typedef struct Connection Connection;

typedef struct {
    enum {
        NET_OPENED, /* The message is its hello, whose token is still to be checked. */
        NET_MESSAGE,
        NET_CLOSED, /* Its last event; call net_release. */
    } type;
    Connection *connection;
    Message *message; /* The receiver frees it. */
    bool crowded;     /* On opening: its address is over the limit. */
} NetEvent;

typedef VEC(NetEvent) NetEvents;

/* The site must outlive it. `wake` is an eventfd, written whenever events come. */
Net *net_start(const Site *site, int wake, Error *error);
/* Sends what is queued, says goodbye and closes every connection. Their last events are still to
 * be received before net_free. */
void net_stop(Net *net);
void net_free(Net *net);

/* Replaces `events` with those that have come since the last call. */
void net_receive(Net *net, NetEvents *events);
void net_release(Connection *connection);
/* A pointer that is the simulation thread's own; NULL at first. */
void **net_owner(Connection *connection);

/* Whether everything sent to it has left for the kernel. */
bool net_is_idle(const Connection *connection);
/* Copies the message. Like net_close, it takes effect at net_flush. */
void net_send(Net *net, Connection *connection, const Bytes *message);
void net_close(Net *net, Connection *connection, CloseCode code, const char *reason);
void net_flush(Net *net);

/* The page that has waited longest, or NULL. Only so many wait; the rest are told to try again. */
Exchange *net_take_exchange(Net *net);
/* Takes it back with its response. It takes effect at net_flush. */
void net_respond(Net *net, Exchange *exchange);

typedef struct {
    uint64_t responses[6]; /* By the first digit of their status. */
    uint64_t sent_bytes, received_bytes;
    uint64_t dropped; /* Connections that were cut off at a limit. */
    double cpu_s;     /* Of the network thread. */
} NetCounts;

NetCounts net_counts(const Net *net);

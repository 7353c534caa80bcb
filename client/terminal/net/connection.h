/* client/terminal/net/connection.h
 *
 * One WebSocket at a time, as whole binary messages. It goes straight to the link's address,
 * never through a proxy or a redirect, and ends by itself when the server stops answering pings.
 * Nothing is read while a message waits to be taken, so a slow client builds up no queue.
 */
#pragma once
#include "client/terminal/net/link.h"
#include "protocol/encode.h"

typedef struct Connection Connection;

typedef struct {
    bool opened;    /* The handshake had succeeded. */
    int code;       /* The server's close code, or 0. */
    bool untrusted; /* Its certificate was refused. */
    Error reason;   /* The server's words or what was wrong with it, or empty. */
} Ending;

/* It borrows the link. */
Connection *connection_new(const Link *link, Error *error);
void connection_free(Connection *connection);

/* Starts connecting, in place of any earlier socket and whatever it had left. */
void connection_open(Connection *connection);
void connection_close(Connection *connection);
/* Queues a message, also before the socket is open. */
void connection_send(Connection *connection, const Message *message);
void connection_send_bytes(Connection *connection, const Bytes *message);
/* Gives the oldest received message, for the caller to vec_free. */
bool connection_take(Connection *connection, Bytes *message);
/* NULL until the socket has ended. */
const Ending *connection_ending(const Connection *connection);

/* Sleeps until there is traffic, a signal, input on the waking descriptor, or the time is up. */
void connection_wait(Connection *connection, double timeout_s);
bool connection_wake_on(Connection *connection, int descriptor, Error *error);

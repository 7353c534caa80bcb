/* server/net/state.h
 *
 * What the two threads share, under Net.lock. Private to net/.
 */
#pragma once
#include "net/net.h"
#include <libwebsockets.h>
#include <pthread.h>

enum {
    CONNECTIONS_MAX = 2100, /* Some more than host/ admits guests to. */
    UNHEARD_MAX = 16,       /* Messages from one connection that wait for the simulation thread. */
    UNSENT_MAX_BYTES = 1024 * 1024,
    EXCHANGES_MAX = 64,        /* That wait for the simulation thread. */
    HEADERS_MAX_BYTES = 16384, /* Other servers on localhost leave their cookies. */
    CLOSE_REASON_SIZE = 124,
    PIECE_BYTES = 32 * 1024, /* Written at a time. */
};

struct Connection {
    struct lws *wsi; /* NULL once closed. */
    void *owner;
    bool noted; /* It is in Net.attention. */
    size_t unheard;

    VEC(Bytes) outbox;
    size_t next_out;    /* Those before it have been taken. */
    size_t unsent_size; /* Of those after it. */
    bool sending;       /* One has been taken, and is not all written yet. */
    bool overflowed;
    CloseCode close_code; /* 0 while it stays open. */
    char close_reason[CLOSE_REASON_SIZE];
};

typedef VEC(Exchange *) Exchanges;

struct Net {
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws_protocols protocols[4]; /* The last is zeroed. */
    pthread_t thread;
    Listener listener;
    int wake;
    int descriptor_limit;
    bool unflushed;      /* The simulation thread's own. */
    Exchanges exchanges; /* The network thread's own: those asked, and not yet back. */
    _Atomic uint64_t requests, sent_bytes, received_bytes;

    pthread_mutex_t lock;
    NetEvents inbox;
    VEC(Connection *) connections;
    VEC(Connection *) attention; /* Those that the network thread has something to do for. */
    Exchanges asked, answered;
    bool stopping;
};

static inline Net *net_of(struct lws *wsi)
{
    return lws_context_user(lws_get_context(wsi));
}

/* Whether the request's Host and Origin allow it. */
bool http_admits(struct lws *wsi);
/* Does for each connection what the simulation thread has asked. */
void sockets_attend(Net *net);

Exchange *exchange_new(struct lws *wsi, PageId page, const char *path);
/* Decodes the form in place. */
bool exchange_read_form(Exchange *exchange, char *form);
void exchange_free(Exchange *exchange);
/* Passes it to the simulation thread, unless too many are there. */
bool exchange_ask(Net *net, Exchange *exchange);
/* Has those that are answered delivered, or frees them if their reader has gone. */
void exchanges_attend(Net *net);
void http_deliver(Exchange *exchange);

extern const struct lws_protocols http_protocol, socket_protocol;

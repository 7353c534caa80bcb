/* server/net/state.h
 *
 * What the two threads share, under Net.lock. Private to net/.
 */
#pragma once
#include "base/map.h"
#include "net/net.h"
#include <libwebsockets.h>
#include <pthread.h>

enum {
    CONNECTIONS_MAX = 2100, /* Some more than host/ admits guests to. */
    STRANGERS_MAX = 1024,   /* Sockets that have not said hello. */
    HANDSHAKE_WAIT_S = 10,
    RUSH_CONNECTIONS = 32, /* With so many to attend to, the network thread does not rest. */
    UNHEARD_MAX = 16,      /* Messages from one connection that wait for the simulation thread. */
    UNSENT_MAX_BYTES = 1024 * 1024,
    EXCHANGES_MAX = 64,        /* That wait for the simulation thread. */
    HEADERS_MAX_BYTES = 16384, /* Other servers on localhost leave their cookies. */
    CLOSE_REASON_SIZE = 124,
    PIECE_BYTES = 64 * 1024, /* Written at a time. */
};

struct Connection {
    struct lws *wsi; /* NULL once closed. */
    void *owner;
    bool noted; /* It is in Net.attention. */
    size_t unheard;

    VEC(Bytes) outbox;  /* Each message follows LWS_PRE spare bytes. */
    _Atomic bool busy;  /* Something has yet to leave for the kernel. */
    size_t next_out;    /* Those before it have been taken. */
    size_t unsent_size; /* Of those after it. */
    bool overflowed;
    CloseCode close_code; /* 0 while it stays open. */
    char close_reason[CLOSE_REASON_SIZE];
};

typedef VEC(Exchange *) Exchanges;
typedef struct Visitor Visitor;

struct Net {
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws_protocols protocols[4]; /* The last is zeroed. */
    pthread_t thread;
    const Site *site;
    int wake;
    int descriptor_limit;
    bool unflushed; /* The simulation thread's own. */
    _Atomic uint64_t responses[6], sent_bytes, received_bytes, dropped;

    /* The network thread's own. */
    Exchanges exchanges; /* Those asked, and not yet back. */
    VEC(Visitor *) strangers;
    Map strangers_by_address, greeted_by_address;
    SSL_CTX *certificate; /* NULL without TLS. */
    uint64_t accepted, certificate_stamp;
    size_t parting; /* Sockets that have been let go, and are still to close. */
    bool hurried;   /* There is more to do at once. */

    pthread_mutex_t lock;
    pthread_cond_t rush;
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

bool service_start(Net *net);

/* Reads the site's certificate, if it has one. A bad one leaves the earlier in use. */
bool tls_load(Net *net, Error *error);
/* Reads it again if its files have changed, and logs how that went. */
void tls_renew(Net *net);
/* Has libwebsockets' context present it. */
void tls_attach(Net *net, SSL_CTX *server);

void visitors_accept(Net *net);
/* Learns from a request's headers who is behind it. False unless its Host and Origin allow it. */
bool visitor_request(struct lws *wsi);
/* Counts a response, and logs it if the host wants that. */
void visitor_log(struct lws *wsi, unsigned status, size_t size);
/* Returns whether its address is within the limit. */
bool visitor_set_greeted(struct lws *wsi, bool greeted);
void visitor_end(struct lws *wsi);

/* Empty if it is absent. The caller frees it. */
char *header_copy(struct lws *wsi, enum lws_token_indexes header);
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

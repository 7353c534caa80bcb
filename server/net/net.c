#include "common/stopwatch.h"
#include "net/state.h"
#include <fcntl.h>
#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

#define GOODBYE_S 1.0

enum {
    DESCRIPTORS_WANTED = 4096,
    REST_US_PER_CONNECTION = 5,
    REST_LEAST_US = 200,
};

/* Takes up a renewed certificate. A bad one leaves the old in use. */
static void renew_certificate(Net *net)
{
    const SiteOptions *options = &net->site->options;
    Certificate certificate = options->certificate;
    uint64_t stamp = certificate.chain ? certificate_stamp(certificate) : 0;
    if (stamp == net->certificate_stamp)
        return;
    net->certificate_stamp = stamp;
    Error error;
    if (certificate_check(certificate, &error)) {
        lws_tls_cert_updated(net->context, certificate.chain, certificate.key, NULL, 0, NULL, 0);
        options->log("took up the new certificate in %s", certificate.chain);
    } else {
        options->log("%s; the earlier certificate stays in use", error.text);
    }
}

static int on_listener(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                       size_t size)
{
    (void)user, (void)in, (void)size;
    Net *net = net_of(wsi);
    if (reason == LWS_CALLBACK_EVENT_WAIT_CANCELLED) {
        sockets_attend(net);
        exchanges_attend(net);
    }
    if (reason == LWS_CALLBACK_RAW_RX_FILE) {
        renew_certificate(net);
        visitors_accept(net);
    }
    return 0;
}

static void stop_waiting(lws_sorted_usec_list_t *timer)
{
    (void)timer;
}

static void *serve(void *context)
{
    Net *net = context;
    lws_sorted_usec_list_t timer = {0};
    double deadline_s = INFINITY;
    for (bool done = false; !done;) {
        net->hurried = false;
        lws_service(net->context, 0);
        pthread_mutex_lock(&net->lock);
        size_t rest_us = net->hurried ? 0 : net->connections.count * REST_US_PER_CONNECTION;
        if (net->stopping) {
            deadline_s = fmin(deadline_s, stopwatch_s() + GOODBYE_S);
            done = net->connections.count + net->parting == 0 || stopwatch_s() >= deadline_s;
            lws_sul_schedule(net->context, 0, &timer, stop_waiting,
                             done ? LWS_SET_TIMER_USEC_CANCEL : 50 * LWS_US_PER_MS);
        }
        pthread_mutex_unlock(&net->lock);
        /* Each turn polls every socket, so among many let a few messages gather for it. */
        if (rest_us >= REST_LEAST_US)
            usleep((useconds_t)rest_us);
    }
    return NULL;
}

/* libwebsockets sizes its tables by the limit, which in a container can be a billion. */
static int set_descriptor_limit(void)
{
    struct rlimit limit = {DESCRIPTORS_WANTED, DESCRIPTORS_WANTED};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < DESCRIPTORS_WANTED ? limit.rlim_max : DESCRIPTORS_WANTED;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int)limit.rlim_cur;
}

static bool open_context(Net *net)
{
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = 30,
                                         .secs_since_valid_hangup = 60};
    net->protocols[0] = http_protocol;
    net->protocols[1] = socket_protocol;
    net->protocols[2] = (struct lws_protocols){.name = "listener", .callback = on_listener};
    Certificate certificate = net->site->options.certificate;
    net->certificate_stamp = certificate.chain ? certificate_stamp(certificate) : 0;
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                   LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS |
                   (certificate.chain ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .ssl_cert_filepath = certificate.chain,
        .ssl_private_key_filepath = certificate.key,
        .ssl_options_set = SSL_OP_NO_TLSv1 | SSL_OP_NO_TLSv1_1 | SSL_OP_NO_RENEGOTIATION,
        .alpn = "http/1.1", /* It would offer HTTP/2, whose requests have no Host. */
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = net->protocols,
        .user = net,
        .uid = -1,
        .gid = -1,
        .timeout_secs = HANDSHAKE_WAIT_S,
        .timeout_secs_ah_idle = HANDSHAKE_WAIT_S,
        .max_http_header_data = HEADERS_MAX_BYTES,
        .retry_and_idle_policy = &pings,
    };
    lws_set_log_level(0, NULL);
    net->context = lws_create_context(&info);
    net->vhost = net->context ? lws_create_vhost(net->context, &info) : NULL;
    /* A copy, because libwebsockets closes what it adopts. */
    lws_sock_file_fd_type listener = {
        .filefd = net->vhost ? fcntl(net->site->listener.socket, F_DUPFD_CLOEXEC, 0) : -1};
    return listener.filefd >= 0 && lws_adopt_descriptor_vhost(net->vhost, LWS_ADOPT_RAW_FILE_DESC,
                                                              listener, "listener", NULL);
}

Net *net_start(const Site *site, int wake, Error *error)
{
    Net *net = memory_new(1, sizeof *net);
    net->site = site;
    net->wake = wake;
    net->descriptor_limit = set_descriptor_limit();
    pthread_mutex_init(&net->lock, NULL);
    if (open_context(net) && pthread_create(&net->thread, NULL, serve, net) == 0)
        return net;
    error_set(error, "libwebsockets could not start");
    lws_context_destroy(net->context);
    net_free(net);
    return NULL;
}

/* With the lock held. */
static void note(Net *net, Connection *connection)
{
    if (connection->wsi && !connection->noted) {
        connection->noted = true;
        vec_push(&net->attention, connection);
    }
    net->unflushed = true;
}

static void close_locked(Net *net, Connection *connection, CloseCode code, const char *reason)
{
    if (connection->close_code)
        return;
    connection->close_code = code;
    text_clean(connection->close_reason, sizeof connection->close_reason, reason);
    note(net, connection);
}

void net_stop(Net *net)
{
    pthread_mutex_lock(&net->lock);
    net->stopping = true;
    FOR_EACH (connection, &net->connections)
        close_locked(net, *connection, CLOSE_STOPPING, "The server is stopping.");
    pthread_mutex_unlock(&net->lock);
    lws_cancel_service(net->context);
    pthread_join(net->thread, NULL);
    lws_context_destroy(net->context);
}

void net_free(Net *net)
{
    FOR_EACH (exchange, &net->exchanges)
        exchange_free(*exchange);
    vec_free(&net->exchanges);
    vec_free(&net->asked);
    vec_free(&net->answered);
    vec_free(&net->inbox);
    vec_free(&net->connections);
    vec_free(&net->attention);
    vec_free(&net->strangers);
    map_free(&net->strangers_by_address);
    map_free(&net->greeted_by_address);
    pthread_mutex_destroy(&net->lock);
    free(net);
}

void net_receive(Net *net, NetEvents *events)
{
    NetEvents spent = *events;
    spent.count = 0;
    pthread_mutex_lock(&net->lock);
    *events = net->inbox;
    net->inbox = spent;
    FOR_EACH (event, events) {
        if (event->connection->unheard >= UNHEARD_MAX)
            note(net, event->connection);
        event->connection->unheard = 0;
    }
    pthread_mutex_unlock(&net->lock);
}

void net_release(Connection *connection)
{
    for (size_t i = connection->next_out; i < connection->outbox.count; i++)
        vec_free(&connection->outbox.items[i]);
    vec_free(&connection->outbox);
    free(connection);
}

void **net_owner(Connection *connection)
{
    return &connection->owner;
}

bool net_is_idle(const Connection *connection)
{
    return !connection->busy;
}

void net_send(Net *net, Connection *connection, const Bytes *message)
{
    size_t size = LWS_PRE + message->count;
    Bytes padded = {memory_resize(NULL, size, 1), size, size};
    memcpy(padded.items + LWS_PRE, message->items, message->count);

    pthread_mutex_lock(&net->lock);
    /* The first in the queue may be a large frame; it is what piles up behind it that counts. */
    size_t first_size =
        connection->unsent_size ? connection->outbox.items[connection->next_out].count : 0;
    connection->overflowed |= connection->unsent_size - first_size > UNSENT_MAX_BYTES;
    if (connection->overflowed || connection->close_code) {
        vec_free(&padded);
    } else {
        vec_push(&connection->outbox, padded);
        connection->unsent_size += size;
    }
    connection->busy = true;
    note(net, connection);
    pthread_mutex_unlock(&net->lock);
}

void net_close(Net *net, Connection *connection, CloseCode code, const char *reason)
{
    pthread_mutex_lock(&net->lock);
    close_locked(net, connection, code, reason);
    pthread_mutex_unlock(&net->lock);
}

void net_flush(Net *net)
{
    if (net->unflushed)
        lws_cancel_service(net->context);
    net->unflushed = false;
}

NetCounts net_counts(const Net *net)
{
    clockid_t clock;
    NetCounts counts = {
        .sent_bytes = net->sent_bytes,
        .received_bytes = net->received_bytes,
        .dropped = net->dropped,
        .cpu_s = pthread_getcpuclockid(net->thread, &clock) == 0 ? stopwatch_read(clock) : 0,
    };
    for (size_t i = 0; i < COUNT_OF(counts.responses); i++)
        counts.responses[i] = net->responses[i];
    return counts;
}

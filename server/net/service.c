/* The network thread, and libwebsockets' context. */
#include "common/stopwatch.h"
#include "net/state.h"
#include <fcntl.h>
#include <math.h>
#include <sys/resource.h>

#define GOODBYE_S 1.0
#define REST_S_PER_CONNECTION 8e-6
#define REST_LEAST_S 0.0005
#define REST_MOST_S 0.01

enum {
    DESCRIPTORS_WANTED = 4096
};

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
        tls_renew(net);
        visitors_accept(net);
        net->hurried = true;
    }
    return 0;
}

static void stop_waiting(lws_sorted_usec_list_t *timer)
{
    (void)timer;
}

/* Each turn polls every socket, so among many it pays to let a few messages gather. With the lock
 * held. */
static void rest(Net *net)
{
    double rest_s = fmin((double)net->connections.count * REST_S_PER_CONNECTION, REST_MOST_S);
    if (net->hurried || rest_s < REST_LEAST_S || net->attention.count >= RUSH_CONNECTIONS)
        return;
    struct timespec until = stopwatch_moment(stopwatch_s() + rest_s);
    pthread_cond_clockwait(&net->rush, &net->lock, CLOCK_MONOTONIC, &until);
}

static void *serve(void *context)
{
    Net *net = context;
    lws_sorted_usec_list_t timer = {0};
    double deadline_s = INFINITY;
    for (bool done = false; !done;) {
        sockets_attend(net);
        net->hurried = false;
        lws_service(net->context, 0);
        pthread_mutex_lock(&net->lock);
        if (net->stopping) {
            deadline_s = fmin(deadline_s, stopwatch_s() + GOODBYE_S);
            done = net->connections.count + net->parting == 0 || stopwatch_s() >= deadline_s;
            lws_sul_schedule(net->context, 0, &timer, stop_waiting,
                             done ? LWS_SET_TIMER_USEC_CANCEL : 50 * LWS_US_PER_MS);
        }
        rest(net);
        pthread_mutex_unlock(&net->lock);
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
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                   LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS |
                   (net->certificate ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT |
                                           LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX
                                     : 0),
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

bool service_start(Net *net)
{
    net->descriptor_limit = set_descriptor_limit();
    if (open_context(net) && pthread_create(&net->thread, NULL, serve, net) == 0)
        return true;
    lws_context_destroy(net->context);
    return false;
}

#include "client/terminal/net/connection.h"
#include "client/terminal/net/trust.h"
#include <fcntl.h>
#include <libwebsockets.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define WAKE_PROTOCOL "wake"

typedef VEC(Bytes) Queue;

struct Connection {
    const Link *link;
    struct lws_context *context;
    struct lws *socket;
    lws_sorted_usec_list_t alarm;
    Queue outbox; /* Each message follows LWS_PRE spare bytes. */
    Queue inbox;
    Bytes partial;
    bool ended;
    Ending ending;
};

static Bytes queue_pop(Queue *queue)
{
    Bytes first = queue->items[0];
    memmove(queue->items, queue->items + 1, --queue->count * sizeof first);
    return first;
}

static void queue_free(Queue *queue)
{
    FOR_EACH (bytes, queue)
        vec_free(bytes);
    vec_free(queue);
}

static bool receive(Connection *connection, const void *data, size_t size)
{
    if (connection->partial.count + size > WIRE_MAX_SERVER_BYTES)
        return false;
    lws_validity_confirmed(connection->socket);
    bytes_append(&connection->partial, data, size);
    if (lws_is_final_fragment(connection->socket)) {
        vec_push(&connection->inbox, connection->partial);
        connection->partial = (Bytes){0};
    }
    return true;
}

static bool write_next(Connection *connection)
{
    if (connection->outbox.count == 0)
        return true;
    Bytes next = queue_pop(&connection->outbox);
    int written = lws_write(connection->socket, (unsigned char *)next.items + LWS_PRE,
                            next.count - LWS_PRE, LWS_WRITE_BINARY);
    bool ok = written >= (int)(next.count - LWS_PRE);
    vec_free(&next);
    lws_callback_on_writable(connection->socket);
    return ok;
}

static void note_close(Ending *ending, const unsigned char *payload, size_t size)
{
    if (size < 2)
        return;
    ending->code = payload[0] << 8 | payload[1];
    error_set(&ending->reason, "%.*s", (int)size - 2, (const char *)payload + 2);
}

/* An answer to the handshake that is a page, as from a proxy whose server is away. */
static void note_status(Ending *ending, unsigned status)
{
    if (status >= HTTP_STATUS_MOVED_PERMANENTLY)
        error_set(&ending->reason, "it answers with HTTP status %u, and not as a town", status);
}

static int on_socket(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                     size_t size)
{
    Connection *connection = socket ? lws_context_user(lws_get_context(socket)) : NULL;
    if (!connection || socket != connection->socket)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        connection->ending.untrusted =
            !trust_accepts(connection->link, user, size != 0, &connection->ending.reason);
        return connection->ending.untrusted;
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        note_status(&connection->ending, lws_http_client_http_response(socket));
        return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        connection->ending.opened = true;
        lws_callback_on_writable(socket);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(connection, data, size) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_next(connection) ? 0 : -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        note_close(&connection->ending, data, size);
        connection->ended = true;
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        connection->socket = NULL;
        connection->ended = true;
        /* A timeout ends the socket just before the poll, which would then sleep on. */
        lws_cancel_service(connection->context);
        return 0;
    default:
        return 0;
    }
}

/* The descriptor only has to end the poll; its owner reads it. */
static int on_wake(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                   size_t size)
{
    (void)socket, (void)reason, (void)user, (void)data, (void)size;
    return 0;
}

static void on_alarm(lws_sorted_usec_list_t *alarm)
{
    lws_cancel_service(lws_container_of(alarm, Connection, alarm)->context);
}

Connection *connection_new(const Link *link, Error *error)
{
    static const struct lws_protocols protocols[] = {
        {.name = WIRE_SUBPROTOCOL, .callback = on_socket, .rx_buffer_size = 65536},
        {.name = WAKE_PROTOCOL, .callback = on_wake},
        {0},
    };
    /* libwebsockets would send the token through this proxy, even on its way to loopback. */
    unsetenv("http_proxy");
    lws_set_log_level(0, NULL);

    if (!trust_check_authorities(link, error))
        return NULL;
    Connection *connection = memory_new(1, sizeof *connection);
    connection->link = link;
    connection->context = lws_create_context(&(struct lws_context_creation_info){
        .options = (link->url.tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0) |
                   (link->authorities ? LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS : 0),
        .client_ssl_ca_filepath = link->authorities,
        .ssl_client_options_set = SSL_OP_NO_TLSv1 | SSL_OP_NO_TLSv1_1,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .user = connection,
        .gid = -1,
        .uid = -1,
        .timeout_secs = 60, /* The session gives up sooner, and can say why. */
        .fd_limit_per_thread = 16,
        .pt_serv_buf_size = 65536,
    });
    if (connection->context)
        return connection;
    free(connection);
    error_set(error, "cannot start libwebsockets");
    return NULL;
}

void connection_free(Connection *connection)
{
    connection_close(connection);
    lws_sul_cancel(&connection->alarm);
    lws_context_destroy(connection->context);
    free(connection);
}

void connection_open(Connection *connection)
{
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = 5, .secs_since_valid_hangup = 20};
    connection_close(connection);
    connection->ending = (Ending){0};
    connection->ended = false;
    const Url *url = &connection->link->url;
    char *path = text_format("%s" WIRE_PATH, url->path);
    struct lws_client_connect_info target = {
        .context = connection->context,
        .address = url->host,
        .port = url->port,
        .host = url->authority,
        .path = path,
        .protocol = WIRE_SUBPROTOCOL,
        .ssl_connection =
            LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (url->tls ? LCCSCF_USE_SSL : 0) |
            (trust_checks_host(connection->link) ? LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK : 0),
        .alpn = "http/1.1", /* Proxies seldom pass a WebSocket over HTTP/2. */
        .retry_and_idle_policy = &pings,
        .pwsi = &connection->socket,
    };
    if (!lws_client_connect_via_info(&target)) {
        connection->socket = NULL;
        connection->ended = true;
    }
    free(path);
}

void connection_close(Connection *connection)
{
    struct lws *socket = connection->socket;
    connection->socket = NULL;
    connection->ended = true;
    if (socket)
        lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    queue_free(&connection->outbox);
    queue_free(&connection->inbox);
    vec_free(&connection->partial);
}

void connection_send(Connection *connection, const Message *message)
{
    Bytes bytes = {0};
    encode_message(&bytes, message);
    connection_send_bytes(connection, &bytes);
    vec_free(&bytes);
}

void connection_send_bytes(Connection *connection, const Bytes *message)
{
    if (connection->ended)
        return;
    Bytes bytes = {0};
    vec_resize(&bytes, LWS_PRE);
    bytes_append(&bytes, message->items, message->count);
    vec_push(&connection->outbox, bytes);
    if (connection->ending.opened)
        lws_callback_on_writable(connection->socket);
}

bool connection_take(Connection *connection, Bytes *message)
{
    if (connection->inbox.count == 0)
        return false;
    *message = queue_pop(&connection->inbox);
    return true;
}

const Ending *connection_ending(const Connection *connection)
{
    return connection->ended ? &connection->ending : NULL;
}

void connection_wait(Connection *connection, double timeout_s)
{
    if (connection->inbox.count > 0)
        return;
    /* lws_service ignores its own timeout. */
    lws_sul_schedule(connection->context, 0, &connection->alarm, on_alarm,
                     (lws_usec_t)(fmax(timeout_s, 0.001) * 1e6));
    lws_service(connection->context, 0);
}

bool connection_wake_on(Connection *connection, int descriptor, Error *error)
{
    /* libwebsockets closes what it adopts, and makes it non-blocking, which on a terminal would
     * also affect the output and the shell. */
    int flags = fcntl(descriptor, F_GETFL);
    lws_sock_file_fd_type copy = {.filefd = dup(descriptor)};
    struct lws_vhost *vhost = lws_get_vhost_by_name(connection->context, "default");
    bool ok = copy.filefd >= 0 &&
              lws_adopt_descriptor_vhost(vhost, LWS_ADOPT_RAW_FILE_DESC, copy, WAKE_PROTOCOL, NULL);
    fcntl(descriptor, F_SETFL, flags);
    return ok || error_set(error, "cannot wait for input");
}

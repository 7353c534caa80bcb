/* One WebSocket, on the network thread. */
#include "net/state.h"
#include "protocol/decode.h"
#include <sys/eventfd.h>

enum {
    HELLO_WAIT_S = 5,
    DRAIN_US = 50000,
    SWITCHING_PROTOCOLS = 101,
};

typedef struct {
    Connection *connection; /* NULL until its hello. */
    Bytes incoming;
    Bytes outgoing;
    size_t written;
    CloseCode close_code; /* 0 until it is being closed. */
    char close_reason[CLOSE_REASON_SIZE];
} Socket;

/* With the lock held. */
static void post(Net *net, NetEvent event)
{
    vec_push(&net->inbox, event);
    if (net->inbox.count == 1)
        eventfd_write(net->wake, 1);
}

static void forget(Net *net, Socket *socket)
{
    vec_free(&socket->incoming);
    vec_free(&socket->outgoing);
    Connection *connection = socket->connection;
    if (!connection)
        return;
    socket->connection = NULL;
    pthread_mutex_lock(&net->lock);
    connection->wsi = NULL;
    vec_remove(&net->connections, connection);
    vec_remove(&net->attention, connection);
    post(net, (NetEvent){.type = NET_CLOSED, .connection = connection});
    pthread_mutex_unlock(&net->lock);
}

/* What the peer has already sent is read and dropped first. Closing over unread bytes resets the
 * connection, and the reason would be lost. */
static int hang_up(struct lws *wsi, Socket *socket, CloseCode code, const char *reason)
{
    socket->close_code = code;
    text_clean(socket->close_reason, sizeof socket->close_reason, reason);
    forget(net_of(wsi), socket);
    net_of(wsi)->parting++;
    visitor_set_greeted(wsi, false);
    lws_rx_flow_control(wsi, 1);
    lws_set_timer_usecs(wsi, DRAIN_US);
    return 0;
}

static int say_goodbye(struct lws *wsi, Socket *socket)
{
    lws_close_reason(wsi, (enum lws_close_status)socket->close_code,
                     (unsigned char *)socket->close_reason, strlen(socket->close_reason));
    return -1;
}

/* Keeps the message only if the socket now has its connection. */
static int greet(struct lws *wsi, Socket *socket, Message *message)
{
    Net *net = net_of(wsi);
    if (message->type != MESSAGE_hello)
        return hang_up(wsi, socket, CLOSE_MALFORMED, "The first message must be hello.");
    if (message->as.hello.version != WIRE_VERSION)
        return hang_up(wsi, socket, CLOSE_WRONG_VERSION,
                       "The server speaks another version of the protocol. Use its own client.");

    bool crowded = !visitor_set_greeted(wsi, true);
    pthread_mutex_lock(&net->lock);
    bool stopping = net->stopping;
    if (!stopping && net->connections.count < CONNECTIONS_MAX) {
        socket->connection = memory_new(1, sizeof *socket->connection);
        socket->connection->wsi = wsi;
        vec_push(&net->connections, socket->connection);
        post(net, (NetEvent){NET_OPENED, socket->connection, message, crowded});
    }
    pthread_mutex_unlock(&net->lock);
    if (!socket->connection)
        return stopping ? hang_up(wsi, socket, CLOSE_STOPPING, "The server is stopping.")
                        : hang_up(wsi, socket, CLOSE_FULL, "The server is full. Try again later.");
    lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
    return 0;
}

static int receive(struct lws *wsi, Socket *socket, const void *piece, size_t size)
{
    if (socket->close_code)
        return 0;
    if (socket->incoming.count + size + lws_remaining_packet_payload(wsi) > WIRE_MAX_CLIENT_BYTES)
        return hang_up(wsi, socket, CLOSE_TOO_LARGE, "A message was over 16 KiB.");
    if (!lws_frame_is_binary(wsi))
        return hang_up(wsi, socket, CLOSE_MALFORMED, "Messages must be binary msgpack.");
    bytes_append(&socket->incoming, piece, size);
    net_of(wsi)->received_bytes += size;
    if (!lws_is_final_fragment(wsi))
        return 0;

    Error error;
    Message *message =
        decode_message(socket->incoming.items, socket->incoming.count, FROM_CLIENT, &error);
    vec_free(&socket->incoming);
    if (!message)
        return hang_up(wsi, socket, CLOSE_MALFORMED, error.text);
    if (!socket->connection) {
        int verdict = greet(wsi, socket, message);
        if (!socket->connection)
            message_free(message);
        return verdict;
    }

    Net *net = net_of(wsi);
    pthread_mutex_lock(&net->lock);
    post(net,
         (NetEvent){.type = NET_MESSAGE, .connection = socket->connection, .message = message});
    bool ahead = ++socket->connection->unheard >= UNHEARD_MAX;
    pthread_mutex_unlock(&net->lock);
    if (ahead)
        lws_rx_flow_control(wsi, 0);
    return 0;
}

/* With the lock held. */
static void take_outgoing(Socket *socket)
{
    Connection *connection = socket->connection;
    if (connection->unsent_size == 0)
        return;
    socket->outgoing = connection->outbox.items[connection->next_out++];
    socket->written = 0;
    connection->unsent_size -= socket->outgoing.count;
    if (connection->next_out * 2 >= connection->outbox.count) {
        connection->outbox.count -= connection->next_out;
        memmove(connection->outbox.items, connection->outbox.items + connection->next_out,
                connection->outbox.count * sizeof(Bytes));
        connection->next_out = 0;
    }
}

/* In place: libwebsockets puts its header over the LWS_PRE bytes before the piece, which are
 * spare or already sent. */
static bool write_piece(struct lws *wsi, Socket *socket)
{
    unsigned char *piece = (unsigned char *)socket->outgoing.items + LWS_PRE + socket->written;
    size_t left = socket->outgoing.count - LWS_PRE - socket->written;
    size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
    int flags = lws_write_ws_flags(LWS_WRITE_BINARY, socket->written == 0, size == left);
    bool ok = lws_write(wsi, piece, size, (enum lws_write_protocol)flags) >= (int)size;
    socket->written += size;
    net_of(wsi)->sent_bytes += size;
    if (size == left)
        vec_free(&socket->outgoing);
    return ok;
}

static int transmit(struct lws *wsi, Socket *socket)
{
    Net *net = net_of(wsi);
    Connection *connection = socket->connection;
    if (!connection)
        return 0;
    pthread_mutex_lock(&net->lock);
    if (!socket->outgoing.count)
        take_outgoing(socket);
    CloseCode close_code = connection->close_code;
    pthread_mutex_unlock(&net->lock);

    if (!socket->outgoing.count && close_code)
        return hang_up(wsi, socket, close_code, connection->close_reason);
    if (socket->outgoing.count && !write_piece(wsi, socket))
        return -1;
    pthread_mutex_lock(&net->lock);
    bool busy = socket->outgoing.count || connection->unsent_size || lws_partial_buffered(wsi);
    connection->busy = busy;
    pthread_mutex_unlock(&net->lock);
    if (busy || close_code) {
        net->hurried = true;
        lws_callback_on_writable(wsi);
    }
    return 0;
}

void sockets_attend(Net *net)
{
    pthread_mutex_lock(&net->lock);
    FOR_EACH (each, &net->attention) {
        Connection *connection = *each;
        connection->noted = false;
        if (connection->overflowed) {
            lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
            net->dropped++;
        }
        if (connection->unheard < UNHEARD_MAX)
            lws_rx_flow_control(connection->wsi, LWS_RXFLOW_REASON_APPLIES_ENABLE |
                                                     LWS_RXFLOW_REASON_USER_BOOL |
                                                     LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
        lws_callback_on_writable(connection->wsi);
    }
    net->hurried |= net->attention.count > 0;
    net->attention.count = 0;
    pthread_mutex_unlock(&net->lock);
}

static int upgrade(struct lws *wsi)
{
    char *path = header_copy(wsi, WSI_TOKEN_GET_URI);
    bool is_ours = strcmp(site_own_path(net_of(wsi)->site, path), WIRE_PATH) == 0;
    free(path);
    unsigned status = !visitor_request(wsi) ? HTTP_STATUS_FORBIDDEN
                      : !is_ours            ? HTTP_STATUS_NOT_FOUND
                                            : SWITCHING_PROTOCOLS;
    visitor_log(wsi, status, 0);
    if (status == SWITCHING_PROTOCOLS)
        return 0;
    lws_return_http_status(wsi, status, NULL);
    return -1;
}

static int on_socket(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                     size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return upgrade(wsi);
    case LWS_CALLBACK_ESTABLISHED:
        lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, HELLO_WAIT_S);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return receive(wsi, user, in, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return transmit(wsi, user);
    case LWS_CALLBACK_TIMER:
        return say_goodbye(wsi, user);
    case LWS_CALLBACK_CLOSED:
        if (user) {
            forget(net_of(wsi), user);
            net_of(wsi)->parting -= ((Socket *)user)->close_code != 0;
        }
        return 0;
    default:
        return 0;
    }
}

const struct lws_protocols socket_protocol = {
    .name = WIRE_SUBPROTOCOL,
    .callback = on_socket,
    .per_session_data_size = sizeof(Socket),
    .rx_buffer_size = 4096,
    .tx_packet_size = PIECE_BYTES,
};

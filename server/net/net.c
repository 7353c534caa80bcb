/* What the simulation thread calls. */
#include "common/stopwatch.h"
#include "net/state.h"

Net *net_start(const Site *site, int wake, Error *error)
{
    Net *net = memory_new(1, sizeof *net);
    net->site = site;
    net->wake = wake;
    pthread_mutex_init(&net->lock, NULL);
    pthread_cond_init(&net->rush, NULL);
    if (tls_load(net, error) &&
        (service_start(net) || error_set(error, "libwebsockets could not start")))
        return net;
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
    SSL_CTX_free(net->certificate);
    pthread_cond_destroy(&net->rush);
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
    if (!net->unflushed)
        return;
    net->unflushed = false;
    lws_cancel_service(net->context);
    pthread_mutex_lock(&net->lock);
    if (net->attention.count >= RUSH_CONNECTIONS)
        pthread_cond_signal(&net->rush);
    pthread_mutex_unlock(&net->lock);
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

/* Exchanges on their way from a request to the simulation thread, and back. */
#include "net/state.h"
#include <sys/eventfd.h>

char *header_copy(struct lws *wsi, enum lws_token_indexes header)
{
    int size = lws_hdr_total_length(wsi, header) + 1;
    char *value = memory_new((size_t)size + 1, 1);
    if (lws_hdr_copy(wsi, value, size + 1, header) < 0)
        *value = '\0';
    return value;
}

/* Takes decoded KEY=VALUE. */
static void add_argument(Exchange *exchange, const char *pair)
{
    if (exchange->arguments.count == COMMAND_MAX_ARGUMENTS)
        return;
    int key_size = (int)strcspn(pair, "=");
    vec_push(&exchange->arguments,
             (Argument){text_format("%.*s", key_size, pair),
                        text_format("%s", pair[key_size] ? pair + key_size + 1 : "")});
}

Exchange *exchange_new(struct lws *wsi, PageId page, const char *path)
{
    Exchange *exchange = memory_new(1, sizeof *exchange);
    char *accept = header_copy(wsi, WSI_TOKEN_HTTP_ACCEPT);
    *exchange = (Exchange){
        .page = page,
        .post = lws_hdr_total_length(wsi, WSI_TOKEN_POST_URI) > 0,
        .has_origin = lws_hdr_total_length(wsi, WSI_TOKEN_ORIGIN) > 0,
        .accepts_json = strstr(accept, "application/json") != NULL,
        .path = text_format("%s", path),
        .authorization = header_copy(wsi, WSI_TOKEN_HTTP_AUTHORIZATION),
        .cookies = header_copy(wsi, WSI_TOKEN_HTTP_COOKIE),
        .wsi = wsi,
    };
    free(accept);
    char pair[HEADERS_MAX_BYTES];
    for (int i = 0;
         lws_hdr_copy_fragment(wsi, pair, sizeof pair, WSI_TOKEN_HTTP_URI_ARGS, i) >= 0 &&
         i < COMMAND_MAX_ARGUMENTS;
         i++)
        add_argument(exchange, pair);
    return exchange;
}

bool exchange_read_form(Exchange *exchange, char *form)
{
    for (char *pair; (pair = strsep(&form, "&"));) {
        if (strstr(pair, "%00") || lws_urldecode(pair, pair, (int)strlen(pair) + 1) != 0)
            return false;
        add_argument(exchange, pair);
    }
    return true;
}

void exchange_free(Exchange *exchange)
{
    if (!exchange)
        return;
    FOR_EACH (argument, &exchange->arguments) {
        free((char *)argument->key);
        free((char *)argument->value);
    }
    vec_free(&exchange->arguments);
    vec_free(&exchange->header_value);
    vec_free(&exchange->body);
    free(exchange->path);
    free(exchange->authorization);
    free(exchange->cookies);
    free(exchange);
}

bool exchange_ask(Net *net, Exchange *exchange)
{
    if (net->exchanges.count >= EXCHANGES_MAX)
        return false;
    vec_push(&net->exchanges, exchange);
    pthread_mutex_lock(&net->lock);
    vec_push(&net->asked, exchange);
    pthread_mutex_unlock(&net->lock);
    eventfd_write(net->wake, 1);
    return true;
}

static Exchange *take_first(Net *net, Exchanges *queue)
{
    pthread_mutex_lock(&net->lock);
    Exchange *first = queue->count ? queue->items[0] : NULL;
    if (first)
        memmove(queue->items, queue->items + 1, --queue->count * sizeof(Exchange *));
    pthread_mutex_unlock(&net->lock);
    return first;
}

Exchange *net_take_exchange(Net *net)
{
    return take_first(net, &net->asked);
}

void net_respond(Net *net, Exchange *exchange)
{
    pthread_mutex_lock(&net->lock);
    vec_push(&net->answered, exchange);
    pthread_mutex_unlock(&net->lock);
    net->unflushed = true;
}

void exchanges_attend(Net *net)
{
    for (Exchange *exchange; (exchange = take_first(net, &net->answered));) {
        vec_remove(&net->exchanges, exchange);
        if (exchange->wsi)
            http_deliver(exchange);
        else
            exchange_free(exchange);
    }
}

/* HTTP, on the network thread. The web client's files hold nothing of the town, and are served from
 * here without a token; the pages of routes.def are asked of the simulation thread. */
#include "net/state.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define CLIENT_POLICY                                                                              \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "              \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
#define PAGE_POLICY                                                                                \
    "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'self'; "  \
    "frame-ancestors 'none'"

enum {
    READER_WAIT_S = 30,
    FORM_MAX_BYTES = 8192,
};

typedef struct {
    const char *path;
    bool is_client;
    PageId page;
    enum {
        GET,
        GET_OR_POST
    } methods;
} Address;

static const Address addresses[] = {
#define CLIENT(path) {path, true, PAGE_MISSING, GET},
#define PAGE(name, path, methods, audience) {path, false, PAGE_##name, methods},
#include "net/routes.def"
};

/* One request and its response. */
typedef struct {
    Exchange *exchange;
    enum {
        IDLE,
        READING_FORM,
        ASKED,
        ANSWERED,
        WRITING
    } stage;
    Text form;
    bool head_only;
    bool last; /* The connection closes after it. */
    const char *bytes;
    size_t left;
} Transfer;

typedef struct {
    unsigned status;
    const char *content_type, *bytes;
    size_t size;
    const char *header_name, *header_value; /* One more, or NULL. */
} Response;

static void let_go(Transfer *transfer)
{
    if (transfer->stage == ASKED)
        transfer->exchange->wsi = NULL;
    else
        exchange_free(transfer->exchange);
    vec_free(&transfer->form);
    *transfer = (Transfer){0};
}

static int finish(struct lws *wsi, Transfer *transfer)
{
    bool last = transfer->last;
    let_go(transfer);
    return last ? -1 : lws_http_transaction_completed(wsi);
}

static bool add_head(struct lws *wsi, const Transfer *transfer, const Response *response,
                     uint8_t **at, uint8_t *end)
{
    bool page = transfer->exchange != NULL;
    const char *const headers[][2] = {
        {"content-security-policy:", page ? PAGE_POLICY : CLIENT_POLICY},
        {"x-content-type-options:", "nosniff"},
        /* Under no-referrer, a form would be posted without its true Origin. */
        {"referrer-policy:", page ? "same-origin" : "no-referrer"},
        {"cache-control:", page ? "no-store" : "no-cache"},
        {"vary:", "accept-encoding"},
        {transfer->last ? "connection:" : NULL, "close"},
        {response->header_name, response->header_value},
    };
    bool ok = lws_add_http_common_headers(wsi, response->status, response->content_type,
                                          response->size, at, end) == 0;
    for (size_t i = 0; ok && i < COUNT_OF(headers); i++)
        ok =
            !headers[i][0] || lws_add_http_header_by_name(wsi, (const uint8_t *)headers[i][0],
                                                          (const uint8_t *)headers[i][1],
                                                          (int)strlen(headers[i][1]), at, end) == 0;
    return ok && lws_finalize_http_header(wsi, at, end) == 0;
}

static int await_reader(struct lws *wsi, Transfer *transfer)
{
    if (transfer->left == 0)
        return finish(wsi, transfer);
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, READER_WAIT_S);
    lws_callback_on_writable(wsi);
    return 0;
}

/* Writes the next piece of the body, after the head if there is one. A callback may write once. */
static int write_piece(struct lws *wsi, Transfer *transfer, const Response *head)
{
    uint8_t piece[LWS_PRE + PIECE_BYTES], *start = piece + LWS_PRE, *at = start;
    if (head && !add_head(wsi, transfer, head, &at, start + PIECE_BYTES))
        return -1;
    size_t room = PIECE_BYTES - (size_t)(at - start);
    size_t size = transfer->left < room ? transfer->left : room;
    if (size) {
        memcpy(at, transfer->bytes, size);
        transfer->bytes += size;
        transfer->left -= size;
    }
    net_of(wsi)->sent_bytes += size;
    net_of(wsi)->hurried |= transfer->left > 0;
    size += (size_t)(at - start);
    if (lws_write(wsi, start, size, transfer->left ? LWS_WRITE_HTTP : LWS_WRITE_HTTP_FINAL) <
        (int)size)
        return -1;
    return await_reader(wsi, transfer);
}

static int respond(struct lws *wsi, Transfer *transfer, Response response)
{
    transfer->stage = WRITING;
    transfer->bytes = response.bytes;
    transfer->left = transfer->head_only ? 0 : response.size;
    visitor_log(wsi, response.status, transfer->left);
    return write_piece(wsi, transfer, &response);
}

/* For good, since a body may follow that is not going to be read. */
static int refuse(struct lws *wsi, Transfer *transfer, unsigned status, const char *words)
{
    transfer->last = true;
    return respond(wsi, transfer, (Response){status, PLAIN_TEXT, words, strlen(words), NULL, NULL});
}

/* Answers OPTIONS, or else refuses the method. */
static int list_methods(struct lws *wsi, Transfer *transfer, const Address *address, bool asked)
{
    const char *words = asked ? "" : "That method is not allowed here.\n";
    transfer->last = true;
    return respond(wsi, transfer,
                   (Response){asked ? HTTP_STATUS_OK : HTTP_STATUS_METHOD_NOT_ALLOWED, PLAIN_TEXT,
                              words, strlen(words), "allow:",
                              address->methods == GET_OR_POST ? "GET, HEAD, OPTIONS, POST"
                                                              : "GET, HEAD, OPTIONS"});
}

static int send_asset(struct lws *wsi, Transfer *transfer, const WebAsset *asset)
{
    char encodings[128];
    bool gzip =
        lws_hdr_copy(wsi, encodings, sizeof encodings, WSI_TOKEN_HTTP_ACCEPT_ENCODING) > 0 &&
        strstr(encodings, "gzip") && asset->gzipped;
    return respond(wsi, transfer,
                   gzip ? (Response){HTTP_STATUS_OK, asset->content_type, asset->gzipped,
                                     asset->gzipped_size, "content-encoding:", "gzip"}
                        : (Response){HTTP_STATUS_OK, asset->content_type, asset->bytes, asset->size,
                                     NULL, NULL});
}

/* The page's own links are relative, so its address must end in a slash. */
static int add_slash(struct lws *wsi, Transfer *transfer, const char *path)
{
    char *location = text_format("%s/", path);
    int verdict = respond(wsi, transfer,
                          (Response){HTTP_STATUS_FOUND, PLAIN_TEXT, "", 0, "location:", location});
    free(location);
    return verdict;
}

static int ask(struct lws *wsi, Transfer *transfer)
{
    if (!exchange_ask(net_of(wsi), transfer->exchange))
        return refuse(wsi, transfer, HTTP_STATUS_SERVICE_UNAVAILABLE,
                      "Too many pages are waiting. Try again.\n");
    transfer->stage = ASKED;
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, READER_WAIT_S);
    return 0;
}

void http_deliver(Exchange *exchange)
{
    ((Transfer *)lws_wsi_user(exchange->wsi))->stage = ANSWERED;
    lws_callback_on_writable(exchange->wsi);
}

static bool has_small_form(struct lws *wsi)
{
    char length[24];
    int64_t size;
    return lws_hdr_copy(wsi, length, sizeof length, WSI_TOKEN_HTTP_CONTENT_LENGTH) > 0 &&
           text_to_int(length, &size) && size > 0 && size <= FORM_MAX_BYTES;
}

static bool header_is(struct lws *wsi, enum lws_token_indexes header, const char *wanted)
{
    char *value = header_copy(wsi, header);
    bool same = strcasecmp(value, wanted) == 0;
    free(value);
    return same;
}

static bool lacks_needed_host(struct lws *wsi)
{
    return lws_hdr_total_length(wsi, WSI_TOKEN_HOST) == 0 &&
           header_is(wsi, WSI_TOKEN_HTTP, "HTTP/1.1");
}

static int begin(struct lws *wsi, Transfer *transfer, const char *path)
{
    const Site *site = net_of(wsi)->site;
    bool lacks_slash = strcmp(path, site->url.path) == 0;
    path = site_own_path(site, path);
    Address address = {path, false, PAGE_MISSING, GET};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        if (strcmp(addresses[i].path, path) == 0)
            address = addresses[i];
    }
    let_go(transfer);
    bool admitted = visitor_request(wsi);
    transfer->head_only = lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) > 0;
    bool get = transfer->head_only || lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI) > 0;
    bool post = lws_hdr_total_length(wsi, WSI_TOKEN_POST_URI) > 0;
    bool options = lws_hdr_total_length(wsi, WSI_TOKEN_OPTIONS_URI) > 0;
    if (!get && !options && !(post && address.methods == GET_OR_POST))
        return list_methods(wsi, transfer, &address, false);
    if (lacks_needed_host(wsi))
        return refuse(wsi, transfer, HTTP_STATUS_BAD_REQUEST, "HTTP/1.1 needs a Host header.\n");
    if (!admitted)
        return refuse(wsi, transfer, HTTP_STATUS_FORBIDDEN,
                      "Open the link that the server printed, as it is. Behind a proxy, the "
                      "server needs --public-url.\n");
    if (post && !has_small_form(wsi))
        return refuse(wsi, transfer, HTTP_STATUS_BAD_REQUEST,
                      "A form needs a Content-Length from 1 to 8192.\n");

    WebAsset asset;
    bool is_asset = site->options.find_asset(address.is_client ? "/" : path, &asset);
    /* HAProxy checks health with OPTIONS, so there it must get the true status. */
    if (options && (is_asset || (address.page != PAGE_MISSING && address.page != PAGE_health)))
        return list_methods(wsi, transfer, &address, true);
    if (is_asset)
        return send_asset(wsi, transfer, &asset);
    if (lacks_slash && address.page == PAGE_MISSING)
        return add_slash(wsi, transfer, path);
    transfer->exchange = exchange_new(wsi, address.page, path);
    transfer->last = true; /* So that no second request overlaps this one's wait. */
    transfer->stage = READING_FORM;
    if (!post)
        return ask(wsi, transfer);
    /* libwebsockets' own timeout starts again with every byte. */
    lws_set_timer_usecs(wsi, HANDSHAKE_WAIT_S * LWS_US_PER_SEC);
    return 0;
}

static int end_form(struct lws *wsi, Transfer *transfer)
{
    return exchange_read_form(transfer->exchange, transfer->form.items)
               ? ask(wsi, transfer)
               : refuse(wsi, transfer, HTTP_STATUS_BAD_REQUEST,
                        "The form is not URL-encoded text.\n");
}

static int go_on(struct lws *wsi, Transfer *transfer)
{
    const Exchange *exchange = transfer->exchange;
    if (transfer->stage == ANSWERED)
        return respond(wsi, transfer,
                       (Response){exchange->status, exchange->content_type, exchange->body.items,
                                  exchange->body.count, exchange->header_name,
                                  exchange->header_value.items});
    return transfer->stage == WRITING ? write_piece(wsi, transfer, NULL) : 0;
}

/* libwebsockets can take up an offer of HTTP/2 or hang up, but has no call to decline one. It does
 * go on in HTTP/1.1 if it finds the offer, which is its own copy of the header, emptied. */
static int confirm_upgrade(struct lws *wsi, char *offer)
{
    /* Any other offer it has refused, and may have freed. */
    if (!header_is(wsi, WSI_TOKEN_UPGRADE, "h2c"))
        return header_is(wsi, WSI_TOKEN_UPGRADE, "websocket") ? 0 : -1;
    *offer = '\0';
    return 0;
}

static bool is_reading(const Transfer *transfer)
{
    return transfer && transfer->stage == READING_FORM;
}

static int on_http(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                   size_t size)
{
    Transfer *transfer = user; /* For some other reasons than these, it is something else. */
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return transfer ? begin(wsi, transfer, in) : -1;
    case LWS_CALLBACK_HTTP_BODY:
        if (is_reading(transfer))
            text_append(&transfer->form, "%.*s", (int)size, (const char *)in);
        return 0;
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return is_reading(transfer) ? end_form(wsi, transfer) : 0;
    case LWS_CALLBACK_TIMER:
        return is_reading(transfer) ? -1 : 0;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return transfer ? go_on(wsi, transfer) : 0;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        if (transfer)
            let_go(transfer);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY: /* The first protocol gets it for every socket. */
        visitor_end(wsi);
        return 0;
    case LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS: /* And this, for the vhost. */
        tls_attach(net_of(wsi), user);
        return 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return confirm_upgrade(wsi, in);
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        visitor_log(wsi, HTTP_STATUS_BAD_REQUEST, 0);
        return -1; /* A WebSocket that did not name our subprotocol. */
    default:
        return lws_callback_http_dummy(wsi, reason, user, in, size);
    }
}

const struct lws_protocols http_protocol = {
    .name = "http",
    .callback = on_http,
    .per_session_data_size = sizeof(Transfer),
    .tx_packet_size = PIECE_BYTES,
};

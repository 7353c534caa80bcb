/* Serves the web client's files, which hold nothing of the town and so need no token. */
#include "client/web/assets.h"
#include "net/state.h"

enum {
    READER_WAIT_S = 30
};

typedef struct {
    const char *bytes;
    size_t left;
} Download;

static const char *const fixed_headers[][2] = {
    {"content-security-policy:",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"x-content-type-options:", "nosniff"},
    {"referrer-policy:", "no-referrer"},
    {"cache-control:", "no-cache"},
    {"vary:", "accept-encoding"},
};

bool http_admits(struct lws *wsi)
{
    /* A header too long to copy gives -1. */
    char host[300] = "", origin[320] = "";
    int origin_size = lws_hdr_copy(wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    return origin_size >= 0 && lws_hdr_copy(wsi, host, sizeof host, WSI_TOKEN_HOST) > 0 &&
           request_is_ours(host, origin_size ? origin : NULL, net_of(wsi)->listener.on_loopback);
}

static bool accepts_gzip(struct lws *wsi)
{
    char encodings[128];
    return lws_hdr_copy(wsi, encodings, sizeof encodings, WSI_TOKEN_HTTP_ACCEPT_ENCODING) > 0 &&
           strstr(encodings, "gzip");
}

static bool add_header(struct lws *wsi, const char *name, const char *value, uint8_t **at,
                       uint8_t *end)
{
    return lws_add_http_header_by_name(wsi, (const uint8_t *)name, (const uint8_t *)value,
                                       (int)strlen(value), at, end) == 0;
}

static bool write_head(struct lws *wsi, unsigned status, const char *type, size_t size, bool gzip)
{
    uint8_t head[LWS_PRE + 1024], *start = head + LWS_PRE, *at = start, *end = head + sizeof head;
    bool ok = lws_add_http_common_headers(wsi, status, type, size, &at, end) == 0 &&
              (!gzip || add_header(wsi, "content-encoding:", "gzip", &at, end));
    for (size_t i = 0; ok && i < COUNT_OF(fixed_headers); i++)
        ok = add_header(wsi, fixed_headers[i][0], fixed_headers[i][1], &at, end);
    return ok && lws_finalize_write_http_header(wsi, start, &at, end) == 0;
}

static int answer(struct lws *wsi, Download *download, const char *path)
{
    bool head = lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) > 0;
    if (!head && lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI) <= 0) {
        lws_return_http_status(wsi, HTTP_STATUS_METHOD_NOT_ALLOWED, NULL);
        return -1; /* Rather than read its body. */
    }

    unsigned status = HTTP_STATUS_OK;
    WebAsset asset;
    if (!http_admits(wsi) || !web_asset_find(path, &asset)) {
        status = http_admits(wsi) ? HTTP_STATUS_NOT_FOUND : HTTP_STATUS_FORBIDDEN;
        const char *text = status == HTTP_STATUS_NOT_FOUND
                               ? "There is no such page.\n"
                               : "Open the link that the server printed, as it is.\n";
        asset = (WebAsset){
            .content_type = "text/plain; charset=utf-8", .bytes = text, .size = strlen(text)};
    }
    bool gzip = asset.gzipped && accepts_gzip(wsi);
    *download =
        gzip ? (Download){asset.gzipped, asset.gzipped_size} : (Download){asset.bytes, asset.size};
    if (!write_head(wsi, status, asset.content_type, download->left, gzip))
        return -1;
    if (head) {
        download->left = 0;
        return lws_http_transaction_completed(wsi);
    }
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, READER_WAIT_S);
    lws_callback_on_writable(wsi);
    return 0;
}

static int write_body(struct lws *wsi, Download *download)
{
    if (!download || download->left == 0)
        return 0;
    uint8_t piece[LWS_PRE + PIECE_BYTES];
    size_t size = download->left < PIECE_BYTES ? download->left : PIECE_BYTES;
    memcpy(piece + LWS_PRE, download->bytes, size);
    download->bytes += size;
    download->left -= size;
    if (lws_write(wsi, piece + LWS_PRE, size,
                  download->left ? LWS_WRITE_HTTP : LWS_WRITE_HTTP_FINAL) < 0)
        return -1;
    if (download->left == 0)
        return lws_http_transaction_completed(wsi);
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, READER_WAIT_S);
    lws_callback_on_writable(wsi);
    return 0;
}

static int on_http(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                   size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return answer(wsi, user, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return write_body(wsi, user);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return strcasecmp(in, "websocket") == 0 ? 0 : -1;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return -1; /* A WebSocket that did not name our subprotocol. */
    default:
        return lws_callback_http_dummy(wsi, reason, user, in, size);
    }
}

const struct lws_protocols http_protocol = {
    .name = "http",
    .callback = on_http,
    .per_session_data_size = sizeof(Download),
    .tx_packet_size = 65536,
};

/* Every socket from its accept to its close, on the network thread: whose it is, and how many
 * each address has. A stranger is one that has not said hello, or is being closed. */
#include "common/log.h"
#include "net/state.h"
#include <unistd.h>

enum {
    ACCEPTS_PER_TURN = 16, /* So that a rush of handshakes takes turns with the frames. */
    DESCRIPTORS_KEPT = 64, /* For the save and the journal, however many connect. */
    REQUEST_PATH_MAX = 200,
    SECRET_LEAST_DIGITS = 16,
};

struct Visitor {
    struct lws *wsi;
    IpAddress peer;
    IpAddress client; /* Differs behind a proxy. */
    bool greeted;
    uint64_t serial;
};

static uint32_t count(Map *counts, const Visitor *visitor, int change)
{
    uint64_t key = ip_subscriber(visitor->client);
    uint32_t now = map_get(counts, key) + (uint32_t)change;
    if (change)
        map_set(counts, key, now);
    return now;
}

static uint32_t enter(Net *net, Visitor *visitor)
{
    if (!visitor->greeted)
        vec_push(&net->strangers, visitor);
    return count(visitor->greeted ? &net->greeted_by_address : &net->strangers_by_address, visitor,
                 1);
}

static void leave(Net *net, Visitor *visitor)
{
    if (!visitor->greeted)
        vec_remove(&net->strangers, visitor);
    count(visitor->greeted ? &net->greeted_by_address : &net->strangers_by_address, visitor, -1);
}

/* The oldest of the address that has the most, so that a flood pushes out only its own. */
static void drop_a_stranger(Net *net)
{
    Visitor *chosen = NULL;
    uint32_t most = 0;
    FOR_EACH (each, &net->strangers) {
        uint32_t held = count(&net->strangers_by_address, *each, 0);
        if (!chosen || held > most || (held == most && (*each)->serial < chosen->serial)) {
            chosen = *each;
            most = held;
        }
    }
    if (chosen) {
        /* Or libwebsockets would first wait for the peer to agree. */
        shutdown(lws_get_socket_fd(chosen->wsi), SHUT_RDWR);
        struct lws *wsi = chosen->wsi;
        visitor_end(wsi);
        lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        net->dropped++;
    }
}

void visitors_accept(Net *net)
{
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        IpAddress peer;
        int fd = listener_accept(&net->site->listener, &peer);
        if (fd < 0)
            return;
        bool no_room = fd >= net->descriptor_limit - DESCRIPTORS_KEPT;
        if (no_room || net->strangers.count >= STRANGERS_MAX)
            drop_a_stranger(net);
        if (no_room) {
            close(fd);
            continue;
        }
        struct lws *wsi = lws_adopt_socket_vhost(net->vhost, fd); /* Closes it if it fails. */
        if (!wsi)
            continue;
        Visitor *visitor = memory_new(1, sizeof *visitor);
        *visitor = (Visitor){wsi, peer, peer, .serial = net->accepted++};
        lws_set_opaque_user_data(wsi, visitor);
        enter(net, visitor);
    }
}

void visitor_end(struct lws *wsi)
{
    Visitor *visitor = lws_get_opaque_user_data(wsi);
    if (!visitor)
        return;
    leave(net_of(wsi), visitor);
    lws_set_opaque_user_data(wsi, NULL);
    free(visitor);
}

bool visitor_request(struct lws *wsi)
{
    Net *net = net_of(wsi);
    Visitor *visitor = lws_get_opaque_user_data(wsi);
    if (!visitor)
        return false;
    char *forwarded_for = header_copy(wsi, WSI_TOKEN_X_FORWARDED_FOR);
    char *host = header_copy(wsi, WSI_TOKEN_HOST), *origin = header_copy(wsi, WSI_TOKEN_ORIGIN);
    leave(net, visitor);
    visitor->client = site_client(net->site, visitor->peer, forwarded_for);
    enter(net, visitor);
    bool admitted = site_admits(net->site, host, origin);
    free(forwarded_for);
    free(host);
    free(origin);
    return admitted;
}

bool visitor_set_greeted(struct lws *wsi, bool greeted)
{
    Net *net = net_of(wsi);
    Visitor *visitor = lws_get_opaque_user_data(wsi);
    if (!visitor)
        return false;
    leave(net, visitor);
    visitor->greeted = greeted;
    uint32_t held = enter(net, visitor);
    /* Every tunnel ends at this machine's own address. */
    IpText address = ip_text(visitor->client);
    return held <= net->site->options.connections_per_address ||
           strcmp(address.text, "127.0.0.1") == 0 || strcmp(address.text, "::1") == 0;
}

/* A mangled link can carry its token into the path, so long runs of hex digits are left out. */
static void append_path(Text *line, const char *path)
{
    for (const char *at = path; *at && at < path + REQUEST_PATH_MAX;) {
        size_t digits = strspn(at, "0123456789abcdefABCDEF");
        unsigned char byte = (unsigned char)*at;
        if (digits >= SECRET_LEAST_DIGITS)
            text_append(line, "[hidden]");
        else
            text_append(line, byte > ' ' && byte < 0x7F && !strchr("%\"\\", byte) ? "%c" : "%%%02X",
                        byte);
        at += digits >= SECRET_LEAST_DIGITS ? digits : 1;
    }
}

void visitor_log(struct lws *wsi, unsigned status, size_t size)
{
    static const char *const methods[] = {
        [LWSHUMETH_GET] = "GET",         [LWSHUMETH_POST] = "POST",
        [LWSHUMETH_OPTIONS] = "OPTIONS", [LWSHUMETH_PUT] = "PUT",
        [LWSHUMETH_PATCH] = "PATCH",     [LWSHUMETH_DELETE] = "DELETE",
        [LWSHUMETH_CONNECT] = "CONNECT", [LWSHUMETH_HEAD] = "HEAD"};
    Net *net = net_of(wsi);
    const Visitor *visitor = lws_get_opaque_user_data(wsi);
    net->responses[status / 100]++;
    if (!net->site->options.logs_requests || !visitor)
        return;
    char *path;
    int path_size, method = lws_http_get_uri_and_method(wsi, &path, &path_size);
    bool known = method >= 0 && method < (int)COUNT_OF(methods);
    Text line = {0};
    text_append(&line, "%s %s ", ip_text(visitor->client).text, known ? methods[method] : "?");
    append_path(&line, known ? path : "?");
    log_line("%s %u %zu", line.items, status, size);
    vec_free(&line);
}

/* server/net/exchange.h
 *
 * An HTTP request that the simulation thread answers. Its Host and Origin have been checked. The
 * exchange is that thread's from net_take_exchange to net_respond.
 */
#pragma once
#include "protocol/commands.h"

typedef enum {
#define CLIENT(path)
#define PAGE(name, ...) PAGE_##name,
#include "net/routes.def"
#undef PAGE
#undef CLIENT
    PAGE_MISSING
} PageId;

typedef struct {
    PageId page;
    bool post;
    bool has_origin; /* Which is then our own. */
    bool accepts_json;
    char *path, *authorization, *cookies; /* Empty if absent. */
    VEC(Argument) arguments;              /* Of the query, then of the form. */

    unsigned status;
    const char *content_type;
    const char *header_name; /* One more, such as "location:", or NULL. */
    Text header_value, body;

    struct lws *wsi; /* The network thread's own; NULL once the reader has gone. */
} Exchange;

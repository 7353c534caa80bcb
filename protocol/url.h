/* protocol/url.h
 *
 * Where a town is served: http[s]://HOST[:PORT][/PATH]. ws and wss stand for http and https.
 */
#pragma once
#include <stdbool.h>

typedef struct {
    bool tls;
    char host[128]; /* In lower case. An IPv6 address is without its brackets. */
    int port;
    char authority[136]; /* As in a Host header, which leaves out the scheme's own port. */
    char path[96];       /* Empty, or from its first slash to before its last. */
} Url;

typedef struct {
    char text[240];
} UrlText;

/* Returns what follows the path, which is empty or starts with ? or #; or NULL if it is no URL. */
const char *url_parse(Url *url, const char *text);
/* Without a slash at the end. */
UrlText url_text(const Url *url);

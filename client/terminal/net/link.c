#include "client/terminal/net/link.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-._" DIGITS
#define IPV6_CHARACTERS "abcdefABCDEF:." DIGITS

/* Steps over `prefix` if the text starts with it. */
static bool skip(const char **text, const char *prefix)
{
    bool found = strncasecmp(*text, prefix, strlen(prefix)) == 0;
    if (found)
        *text += strlen(prefix);
    return found;
}

/* Moves a run of allowed characters to `out`; fails if it is empty or does not fit. */
static bool take(const char **text, const char *allowed, char *out, size_t size)
{
    size_t length = strspn(*text, allowed);
    if (length == 0 || length >= size)
        return false;
    memcpy(out, *text, length);
    out[length] = '\0';
    *text += length;
    return true;
}

static bool take_authority(const char **text, Link *link)
{
    bool ipv6 = skip(text, "[");
    if (!take(text, ipv6 ? IPV6_CHARACTERS : NAME_CHARACTERS, link->host, sizeof link->host))
        return false;
    if (ipv6 && !skip(text, "]"))
        return false;
    char port[6] = "80";
    if (skip(text, ":") && !take(text, DIGITS, port, sizeof port))
        return false;
    link->port = (int)strtol(port, NULL, 10);
    snprintf(link->authority, sizeof link->authority, ipv6 ? "[%s]:%s" : "%s:%s", link->host, port);
    return link->port >= 1 && link->port <= 65535 && strchr("/#", **text);
}

bool link_parse(Link *link, const char *text, Error *error)
{
    if (skip(&text, "https://"))
        return error_set(error, "https links are not supported yet; use the server's http link, "
                                "through an SSH tunnel if the network is not trusted");
    if (!skip(&text, "http://") || !take_authority(&text, link))
        return error_set(error, "the link does not start with http://ADDR:PORT/");
    text += strcspn(text, "#");
    if (!skip(&text, "#token=") ||
        !take(&text, NAME_CHARACTERS "~+/=", link->token, sizeof link->token))
        return error_set(error, "the link has no token; copy all of it, with its #token=...");
    return true;
}

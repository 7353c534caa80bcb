#include "protocol/url.h"
#include <ctype.h>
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

static bool take_authority(const char **text, Url *url)
{
    bool ipv6 = skip(text, "[");
    if (!take(text, ipv6 ? IPV6_CHARACTERS : NAME_CHARACTERS, url->host, sizeof url->host) ||
        (ipv6 && !skip(text, "]")))
        return false;
    for (char *letter = url->host; *letter; letter++)
        *letter = (char)tolower(*letter);

    char digits[6] = "";
    if (skip(text, ":") && !take(text, DIGITS, digits, sizeof digits))
        return false;
    int usual = url->tls ? 443 : 80;
    url->port = *digits ? (int)strtol(digits, NULL, 10) : usual;
    int size = snprintf(url->authority, sizeof url->authority, ipv6 ? "[%s]" : "%s", url->host);
    if (url->port != usual)
        snprintf(url->authority + size, sizeof url->authority - (size_t)size, ":%d", url->port);
    return url->port >= 1 && url->port <= 65535;
}

static bool take_path(const char **text, Url *url)
{
    if (**text == '/' && !take(text, NAME_CHARACTERS "~/", url->path, sizeof url->path))
        return false;
    for (size_t size = strlen(url->path); size && url->path[size - 1] == '/'; size--)
        url->path[size - 1] = '\0';
    return !strstr(url->path, "//") && !strstr(url->path, "/.");
}

const char *url_parse(Url *url, const char *text)
{
    *url = (Url){.tls = skip(&text, "https://") || skip(&text, "wss://")};
    bool ok = (url->tls || skip(&text, "http://") || skip(&text, "ws://")) &&
              take_authority(&text, url) && take_path(&text, url) && strchr("?#", *text);
    return ok ? text : NULL;
}

UrlText url_text(const Url *url)
{
    UrlText out;
    snprintf(out.text, sizeof out.text, "%s://%s%s", url->tls ? "https" : "http", url->authority,
             url->path);
    return out;
}

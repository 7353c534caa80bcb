#include "host/relay/options.h"
#include "common/text.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define SCHEME "redis://"

enum {
    REDIS_PORT = 6379
};

/* Undoes percent-encoding. False if it does not fit. */
static bool decode(char *out, size_t size, const char *text)
{
    size_t used = 0;
    for (; *text && used + 1 < size; text++) {
        out[used++] = *text;
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            out[used - 1] = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
    }
    out[used] = '\0';
    return !*text;
}

static bool parse_login(RelayOptions *options, char *login)
{
    char *password = strchr(login, ':');
    if (password)
        *password++ = '\0';
    return decode(options->user, sizeof options->user, password ? login : "") &&
           decode(options->password, sizeof options->password, password ? password : login);
}

/* Channels are the same in every database, so a path is ignored. */
static bool parse_address(RelayOptions *options, char *host)
{
    host[strcspn(host, "/")] = '\0';
    bool bracketed = *host == '[' && strchr(host, ']');
    char *end = host + strcspn(host, bracketed ? "]" : ":"), *rest = end + bracketed;
    int64_t port = REDIS_PORT;
    if (*rest && (*rest != ':' || !text_to_int(rest + 1, &port) || port < 1 || port > UINT16_MAX))
        return false;
    *end = '\0';
    options->port = (int)port;
    return decode(options->host, sizeof options->host, host + bracketed) && *options->host;
}

static bool parse_url(RelayOptions *options, const char *url, Error *error)
{
    if (strncasecmp(url, SCHEME, strlen(SCHEME)) != 0)
        return error_set(error, "--redis takes redis://HOST:PORT%s",
                         strncasecmp(url, "rediss:", 7) == 0 ? "; TLS needs a tunnel" : "");
    char *copy = text_format("%s", url + strlen(SCHEME)), *at = strrchr(copy, '@');
    if (at)
        *at = '\0';
    bool ok = (!at || parse_login(options, copy)) && parse_address(options, at ? at + 1 : copy);
    free(copy);
    return ok || error_set(error, "--redis takes redis://HOST:PORT, with a port from 1 to 65535 "
                                  "and perhaps USER:PASSWORD@ before the host");
}

static bool is_namespace(const char *text)
{
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || (text[size] && strchr("_-.:", text[size])))
        size++;
    return size > 0 && size <= RELAY_NAME_MAX && !text[size];
}

static bool is_within(const char *inner, const char *outer)
{
    return strncmp(inner, outer, strlen(outer)) == 0 && inner[strlen(outer)] == ':';
}

/* An arena is known by its namespace, so two with one name would share their agents. */
static bool check_apart(const RelayList *list, const RelayOptions *added, Error *error)
{
    FOR_EACH (other, list) {
        if (is_within(other->space, added->space) || is_within(added->space, other->space))
            return error_set(error, "the namespaces %s and %s overlap", other->space, added->space);
        if (other->arena && added->arena && strcmp(other->space, added->space) == 0)
            return error_set(error, "two arenas cannot share the namespace %s", added->space);
    }
    return true;
}

bool relay_list_add(RelayList *list, const char *url, const char *space, const char *role,
                    Error *error)
{
    if (list->count == RELAYS_MAX)
        return error_set(error, "at most %d Redis servers can be attached", RELAYS_MAX);
    bool both = strcasecmp(role, "both") == 0;
    RelayOptions options = {.arena = both || strcasecmp(role, "arena") == 0,
                            .system = both || strcasecmp(role, "system") == 0};
    if (!options.arena && !options.system)
        return error_set(error, "--role takes arena, system or both, not '%.40s'", role);
    if (!is_namespace(space))
        return error_set(error,
                         "--namespace takes 1 to %d letters, digits and _ - . :", RELAY_NAME_MAX);
    snprintf(options.space, sizeof options.space, "%s", space);
    if (!parse_url(&options, url, error) || !check_apart(list, &options, error))
        return false;
    list->items[list->count++] = options;
    return true;
}

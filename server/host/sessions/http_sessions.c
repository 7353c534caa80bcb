#include "host/sessions/http_sessions.h"
#include "host/sessions/sessions.h"
#include <sodium.h>
#include <stdio.h>
#include <string.h>

HttpToken http_session_token(const Server *server, Credentials credentials)
{
    HttpToken http_token = {""};
    int size = snprintf(http_token.text, sizeof http_token.text, "%u.%u.%d.", credentials.link,
                        credentials.player, credentials.owns_name);
    /* The owner's key is sealed in too, so that a session's token does not follow a name that is
     * freed. */
    uint8_t sealed[sizeof http_token + sizeof(SecretHash)] = {0}, seal[16];
    const PlayerTable *player = &server->town->world->player;
    Row row = table_find(&player->rows, credentials.player);
    memcpy(sealed, http_token.text, sizeof http_token);
    if (row != NO_ROW)
        memcpy(sealed + sizeof http_token, player->hash[row], sizeof(SecretHash));
    crypto_generichash(seal, sizeof seal, sealed, sizeof sealed,
                       (const uint8_t *)server->http_session_key.text,
                       strlen(server->http_session_key.text));
    sodium_bin2hex(http_token.text + size, sizeof http_token.text - (size_t)size, seal,
                   sizeof seal);
    return http_token;
}

static bool read_http_token(const Server *server, const char *text, Credentials *credentials)
{
    Id numbers[3];
    const char *at = text;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = (Id)strtoul(at, &end, 10);
        if (*end != '.')
            return false;
        at = end + 1;
    }
    *credentials = (Credentials){numbers[0], numbers[1], numbers[2] != 0};
    SecretHash given = secret_hash(text);
    return secret_matches(&given, secret_hash(http_session_token(server, *credentials).text).bytes);
}

static bool read_token(Server *server, const char *text, Credentials *credentials)
{
    Row link = admission_find_link(server, text);
    if (link != NO_ROW)
        *credentials = (Credentials){.link = server->town->world->token.rows.id[link]};
    return link != NO_ROW;
}

/* Cookies are shared by every port of a machine, so each town has its own name for one. */
static char *cookie_start(const Server *server)
{
    return text_format("borough-%.8s=", access_list_town_id(&server->access).text);
}

/* The caller frees it. */
static char *secret_of(const Server *server, const Exchange *exchange, bool *by_cookie)
{
    *by_cookie = strncasecmp(exchange->authorization, "Bearer ", 7) != 0;
    if (!*by_cookie)
        return text_format("%s", exchange->authorization + 7);
    char *start = cookie_start(server);
    const char *found = strstr(exchange->cookies, start),
               *value = found ? found + strlen(start) : "";
    free(start);
    return text_format("%.*s", (int)strcspn(value, ";"), value);
}

bool reader_identify(Server *server, const Exchange *exchange, Reader *reader, Error *error)
{
    char *given = secret_of(server, exchange, &reader->by_cookie);
    const char *secret = text_trim(given);
    bool known = *secret && (read_http_token(server, secret, &reader->credentials) ||
                             read_token(server, secret, &reader->credentials));
    free(given);
    if (!known)
        return error_set(error,
                         "Join the town in this browser, by your link or under Map, and come back. "
                         "A script sends the link's token as \"Authorization: Bearer TOKEN\".");
    return admission_judge(server->town->world, reader->credentials, &reader->role, error) == 0;
}

void reader_cookie(const Server *server, const Reader *reader, Text *header)
{
    char *start = cookie_start(server);
    /* With no Path, it is for the folder of the login page, wherever a proxy has put that. */
    text_append(header, "%s%s; HttpOnly; SameSite=Strict%s", start,
                http_session_token(server, reader->credentials).text,
                server->site->url.tls ? "; Secure" : "");
    free(start);
}

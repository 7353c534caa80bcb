#include "client/terminal/net/link.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

#define TOKEN_MARK "#token="

bool link_parse(Link *link, const char *text, const char *authorities, Error *error)
{
    *link = (Link){.authorities = authorities};
    text = url_parse(&link->url, text);
    if (!text)
        return error_set(error, "the link does not start with http://ADDR:PORT/ or https://NAME/");
    char *page = strrchr(link->url.path, '/');
    if (page && (strcmp(page, "/index.html") == 0 || strcmp(page, "/statistics") == 0))
        *page = '\0';
    if (authorities && !link->url.tls)
        return error_set(error, "--ca goes with an https link, and this one is unencrypted");

    text += strcspn(text, "#");
    text += strncasecmp(text, TOKEN_MARK, strlen(TOKEN_MARK)) == 0 ? strlen(TOKEN_MARK) : 0;
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || (text[size] && strchr("-._~+/=", text[size])))
        size++;
    if (size == 0 || size >= sizeof link->token)
        return error_set(error, "the link has no token; copy all of it, with its #token=...");
    memcpy(link->token, text, size);
    return true;
}

void link_conceal(char *word)
{
    char *token = strcasestr(word, TOKEN_MARK);
    if (token && strstr(word, "://"))
        memset(token + strlen(TOKEN_MARK), 'x', strlen(token + strlen(TOKEN_MARK)));
}

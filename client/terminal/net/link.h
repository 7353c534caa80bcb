/* client/terminal/net/link.h
 *
 * Takes apart a link, http://ADDR:PORT/#token=TOKEN. No error repeats any of the link, since a
 * mangled one may have its token anywhere.
 */
#pragma once
#include "common/error.h"

typedef struct {
    char host[256];      /* An IPv6 address is without its brackets. */
    char authority[272]; /* ADDR:PORT, for the Host header and for messages. */
    int port;
    char token[256];
} Link;

bool link_parse(Link *link, const char *text, Error *error);

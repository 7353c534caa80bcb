/* client/terminal/net/link.h
 *
 * Takes apart a link, such as https://example.org/town/#token=TOKEN. No error repeats any of the
 * link, since a mangled one may have its token anywhere.
 */
#pragma once
#include "common/error.h"
#include "protocol/url.h"

typedef struct {
    Url url;
    char token[256];
    const char *authorities; /* A PEM file to trust instead of the system's, or NULL. Borrowed. */
} Link;

bool link_parse(Link *link, const char *text, const char *authorities, Error *error);
/* Overwrites the token of a link on the command line, which every user of the machine can read. */
void link_conceal(char *word);

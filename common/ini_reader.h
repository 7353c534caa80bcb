/* common/ini_reader.h
 *
 * Reads INI text a line at a time, for rules, config files, scenarios and sweeps. This is the only
 * user of inih, which it sets up through globals that Debian adds to it: one thread at a time.
 */
#pragma once
#include "common/error.h"
#include <stddef.h>

typedef struct {
    const char *comment_marks; /* Each begins a comment after a space; ; and # begin a line's. */
    int line_max_bytes;        /* Without the indent. */
    bool continues;            /* A value goes on over the lines indented further than its key. */
    const char *expected;      /* The complaint about a line that is not INI. */
} IniDialect;

/* Its texts last only for the handler's call. */
typedef struct {
    enum {
        INI_HEADING,
        INI_ENTRY,
        INI_CONTINUATION
    } kind;
    int number;
    const char *section; /* Empty before the first heading. */
    const char *key;     /* Only of an entry. */
    const char *value;   /* Not of a heading. */
} IniLine;

typedef bool IniHandler(void *context, const IniLine *line, Error *error);

/* Stops at the first failure, and puts "ORIGIN line N" before it. */
bool ini_read(const char *origin, const char *text, const IniDialect *dialect, IniHandler *handler,
              void *context, Error *error);
/* A section's or a key's name, trimmed and in lower case, for the caller to free. */
char *ini_name(const char *text);
/* A value without the quotes at its two ends, likewise. */
char *ini_unquoted(const char *text);

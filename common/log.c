#include "common/log.h"
#include "common/text.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void log_line(const char *format, ...)
{
    char raw[1024], line[sizeof raw];
    va_list args;
    va_start(args, format);
    vsnprintf(raw, sizeof raw, format, args);
    va_end(args);
    text_clean(line, sizeof line, raw);
    /* On a terminal, a progress bar may be on the line. */
    fprintf(stderr, "%sborough: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", line);
}

void log_lines(const char *text)
{
    for (; text && *text; text = strchr(text, '\n') + 1)
        log_line("%.*s", (int)strcspn(text, "\n"), text);
}

#include "common/error.h"
#include "common/text.h"
#include <stdarg.h>
#include <stdio.h>

bool error_set(Error *error, const char *format, ...)
{
    char raw[sizeof error->text];
    va_list args;
    va_start(args, format);
    vsnprintf(raw, sizeof raw, format, args);
    va_end(args);
    text_clean(error->text, sizeof error->text, raw);
    return false;
}

bool error_context(Error *error, const char *format, ...)
{
    char context[sizeof error->text / 2];
    va_list args;
    va_start(args, format);
    vsnprintf(context, sizeof context, format, args);
    va_end(args);
    return error_set(error, "%s: %s", context, error->text);
}

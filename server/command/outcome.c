#include "command/outcome.h"
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 0))) static void summarise(Outcome *outcome, const char *format,
                                                            va_list args)
{
    char raw[2 * sizeof outcome->summary];
    vsnprintf(raw, sizeof raw, format, args);
    text_clean(outcome->summary, sizeof outcome->summary, raw);
}

bool outcome_accept(Outcome *outcome, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    summarise(outcome, format, args);
    va_end(args);
    return true;
}

bool outcome_unchanged(Outcome *outcome, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    summarise(outcome, format, args);
    va_end(args);
    outcome->unchanged = true;
    return outcome_accept(outcome, "no change: %s", outcome->summary);
}

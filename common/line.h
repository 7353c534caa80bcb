/* common/line.h
 *
 * A line of text for a player to read, which may quote what other players have written.
 */
#pragma once
#include <stdarg.h>

typedef struct {
    char text[400];
} CleanLine;

/* Cuts it between characters to fit, and cleans it as text_clean does. */
CleanLine line_format(const char *format, va_list args) __attribute__((format(printf, 1, 0)));

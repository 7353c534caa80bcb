/* common/error.h
 *
 * An expected failure, as one line for a person to read. A function that can fail takes an
 * Error last and returns false or NULL after filling it. The text is always safe to print:
 * control characters and broken UTF-8 from a user's input are replaced.
 */
#pragma once
#include <stdbool.h>

typedef struct {
    char text[640];
} Error;

/* Both return false, so that a caller can write `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts the context and ": " before the message that is already there. */
bool error_context(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* common/text.h
 *
 * UTF-8 text: building it, making it safe to show, and reading values from it. Numbers are read
 * and written with a decimal point; no program here changes LC_NUMERIC.
 */
#pragma once
#include "common/error.h"
#include "common/memory.h"
#include <stdbool.h>
#include <stdint.h>

/* After any text_append, `items` is NUL-terminated. Free it with vec_free. */
typedef VEC(char) Text;

void text_append(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The caller frees the result. */
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
/* A copy, for the caller to free, with each {name} replaced by the value. */
char *text_fill(const char *text, const char *name, const char *value);

typedef VEC(char *) Strings;

/* Frees the list and each of its strings. */
void strings_free(Strings *strings);

/* The number of characters, or -1 if the bytes are not UTF-8 or hold a NUL. */
long text_length(const char *bytes, size_t size);
/* Copies as many whole characters as fit. Tabs and line breaks become spaces; other control
 * characters, direction overrides and broken bytes become U+FFFD. */
void text_clean(char *out, size_t size, const char *text);
/* Likewise all of it, for the caller to free. */
char *text_cleaned(const char *text);
/* With no case and no accents, for the caller to free. */
char *text_folded(const char *text);
/* Appends it cleaned, and escaped for HTML's text or attributes. */
void text_append_html(Text *html, const char *text);
/* Cuts white space, and the no-break spaces that pasting brings, from both ends in place. */
char *text_trim(char *text);

/* Each takes the whole text, in decimal, or fails. */
bool text_to_int(const char *text, int64_t *value);
bool text_to_real(const char *text, double *value);
/* The value of a setting, which the error calls `name`. */
bool text_to_setting(const char *name, const char *text, int64_t min, int64_t max, int64_t *value,
                     Error *error);
/* yes/no, true/false, on/off or 1/0, in any letter case. */
bool text_to_bool(const char *text, bool *value);

/* Finds what a misspelt word was meant to be: set `word`, offer every candidate, read `best`. */
typedef struct {
    const char *word;
    const char *best;
    size_t edits;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

#include "common/text.h"
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum {
    REPLACEMENT = 0xFFFD,
    COMPARED_BYTES = 64
};

static void append(Text *text, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    vec_reserve(text, text->count + 32);
    size_t room = text->capacity - text->count;
    size_t size = (size_t)vsnprintf(text->items + text->count, room, format, args);
    if (size >= room) {
        vec_reserve(text, text->count + size + 1);
        vsnprintf(text->items + text->count, size + 1, format, again);
    }
    va_end(again);
    text->count += size;
}

void text_append(Text *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    append(text, format, args);
    va_end(args);
}

char *text_format(const char *format, ...)
{
    Text text = {0};
    va_list args;
    va_start(args, format);
    append(&text, format, args);
    va_end(args);
    return text.items;
}

void strings_free(Strings *strings)
{
    FOR_EACH (string, strings)
        free(*string);
    vec_free(strings);
}

static utf8proc_ssize_t next_character(const char *bytes, size_t size, utf8proc_int32_t *code)
{
    return utf8proc_iterate((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)size, code);
}

char *text_fill(const char *text, const char *name, const char *value)
{
    char *slot = text_format("{%s}", name);
    Text filled = {0};
    for (const char *at; (at = strcasestr(text, slot)); text = at + strlen(slot))
        text_append(&filled, "%.*s%s", (int)(at - text), text, value);
    text_append(&filled, "%s", text);
    free(slot);
    return filled.items;
}

long text_length(const char *bytes, size_t size)
{
    long length = 0;
    for (size_t at = 0; at < size; length++) {
        utf8proc_int32_t code;
        utf8proc_ssize_t step = next_character(bytes + at, size - at, &code);
        if (step <= 0 || code == 0)
            return -1;
        at += (size_t)step;
    }
    return length;
}

static utf8proc_int32_t harmless(utf8proc_int32_t code)
{
    if (code == '\t' || code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029)
        return ' ';
    bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    bool override = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return control || override ? REPLACEMENT : code;
}

void text_clean(char *out, size_t size, const char *text)
{
    size_t used = 0;
    for (size_t at = 0, end = strlen(text); at < end;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t step = next_character(text + at, end - at, &code);
        at += step > 0 ? (size_t)step : 1;

        utf8proc_uint8_t encoded[4];
        size_t width =
            (size_t)utf8proc_encode_char(step > 0 ? harmless(code) : REPLACEMENT, encoded);
        if (used + width >= size)
            break;
        memcpy(out + used, encoded, width);
        used += width;
    }
    out[used] = '\0';
}

char *text_cleaned(const char *text)
{
    size_t size = strlen(text) * 3 + 1;
    char *clean = memory_new(size, 1);
    text_clean(clean, size, text);
    return clean;
}

char *text_folded(const char *text)
{
    utf8proc_uint8_t *result = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &result,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    return result ? (char *)result : text_format("%s", "");
}

void text_append_html(Text *html, const char *text)
{
    char *clean = text_cleaned(text);
    for (const char *at = clean; *at;) {
        size_t plain = strcspn(at, "<>&\"'");
        text_append(html, "%.*s", (int)plain, at);
        at += plain;
        if (*at)
            text_append(html, "&#%d;", *at++);
    }
    free(clean);
}

/* The size of the space that the text starts with, or 0. */
static size_t space_size(const char *text)
{
    if (*text && strchr(" \t\r\n", *text))
        return 1;
    return strncmp(text, "\u00A0", 2) == 0 ? 2 : 0;
}

char *text_trim(char *text)
{
    while (space_size(text))
        text += space_size(text);
    char *end = text;
    for (char *at = text; *at;) {
        size_t space = space_size(at);
        at += space ? space : 1;
        end = space ? end : at;
    }
    *end = '\0';
    return text;
}

bool text_to_int(const char *text, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0;
}

bool text_to_real(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value) && !strpbrk(text, "xX");
}

bool text_to_setting(const char *name, const char *text, int64_t min, int64_t max, int64_t *value,
                     Error *error)
{
    return (text_to_int(text, value) && *value >= min && *value <= max) ||
           error_set(error, "%s takes a whole number from %lld to %lld, not '%.40s'", name,
                     (long long)min, (long long)max, text);
}

bool text_to_bool(const char *text, bool *value)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

/* Levenshtein distance over the first bytes, ignoring ASCII case. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_size = strnlen(a, COMPARED_BYTES), b_size = strnlen(b, COMPARED_BYTES);
    size_t row[COMPARED_BYTES + 1] = {0};
    for (size_t j = 0; j <= b_size; j++)
        row[j] = j;
    for (size_t i = 0; i < a_size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_size; j++) {
            bool differs = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]);
            size_t replaced = diagonal + differs;
            size_t shifted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[b_size];
}

void nearest_offer(Nearest *nearest, const char *candidate)
{
    size_t edits = edit_distance(nearest->word, candidate);
    /* A word that only lacks its unit, such as "speed" for "speed_kmh", is one slip away. */
    size_t size = strlen(nearest->word);
    if (edits > 1 && size >= 3 && strncasecmp(nearest->word, candidate, size) == 0)
        edits = 1;
    if (!nearest->best || edits < nearest->edits) {
        nearest->best = candidate;
        nearest->edits = edits;
    }
}

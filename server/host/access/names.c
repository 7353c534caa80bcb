#include "host/access/names.h"
#include "command/command.h"
#include "net/access.h"
#include <string.h>
#include <utf8proc.h>

enum {
    BRAILLE_BLANK = 0x2800
};

static const char *next_code(const char *text, utf8proc_int32_t *code)
{
    return text + utf8proc_iterate((const utf8proc_uint8_t *)text, -1, code);
}

/* The caller frees it. */
static char *fold(const char *name)
{
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
    Text words = {0};
    text_append(&words, "%s", "");
    bool gap = false;
    for (const char *at = folded, *next; at && *at; at = next) {
        utf8proc_int32_t code;
        next = next_code(at, &code);
        bool blank = utf8proc_category(code) == UTF8PROC_CATEGORY_ZS || code == BRAILLE_BLANK;
        if (!blank)
            text_append(&words, "%s%.*s", gap && words.count ? " " : "", (int)(next - at), at);
        gap = blank;
    }
    free(folded);
    return words.items;
}

/* These alphabets have twins of each other's letters, and no language mixes them in a word. */
static bool mixes_alphabets(const char *folded)
{
    bool latin = false, other = false;
    for (const char *at = folded; *at && !(latin && other);) {
        utf8proc_int32_t code;
        at = next_code(at, &code);
        latin = code != ' ' && (latin || (code >= 'a' && code <= 'z'));
        other = code != ' ' && (other || (code >= 0x370 && code < 0x530));
    }
    return latin && other;
}

bool name_tidy(const char *wanted, char *name, Error *error)
{
    char *copy = text_format("%s", wanted);
    const char *trimmed = text_trim(copy);
    long length = text_length(trimmed, strlen(trimmed));
    text_clean(name, PLAYER_NAME_SIZE, trimmed);
    bool plain = strcmp(name, trimmed) == 0;
    free(copy);
    char *folded = fold(name);
    bool visible = *folded, mixed = mixes_alphabets(folded);
    free(folded);

    if (!visible || length > PLAYER_NAME_MAX_LENGTH)
        return error_set(error, "a name must have 1 to %d characters", PLAYER_NAME_MAX_LENGTH);
    if (mixed)
        return error_set(error, "a word of a name cannot mix Latin letters with Greek or Cyrillic");
    return plain || error_set(error, "a name cannot hold control characters");
}

uint64_t name_likeness(const char *name)
{
    char *folded = fold(name);
    uint64_t likeness;
    memcpy(&likeness, secret_hash(folded).bytes, sizeof likeness);
    free(folded);
    return likeness;
}

bool name_is_host(const char *name)
{
    return name_likeness(name) == name_likeness(HOST_NAME);
}

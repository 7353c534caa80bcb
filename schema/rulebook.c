/* Reads rules as text; rules.c gives them meaning. */
#include "common/text.h"
#include "schema/rules.h"
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

enum {
    FILE_MAX_BYTES = 1024 * 1024,
    LINE_MAX_BYTES = 2000,
    BOOK_MAX_LINES = 4000,
};

typedef struct {
    RuleBook *book;
    const char *name;
    const char *rest;
    int line;
    bool failed;
    Error *error;
} Reading;

static char *lowered(const char *text)
{
    char *copy = text_format("%s", text);
    const char *trimmed = text_trim(copy);
    memmove(copy, trimmed, strlen(trimmed) + 1);
    for (char *at = copy; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return copy;
}

static char *unquoted(const char *text)
{
    size_t size = strlen(text);
    if (size >= 2 && (*text == '"' || *text == '\'') && text[size - 1] == *text)
        return text_format("%.*s", (int)size - 2, text + 1);
    return text_format("%s", text);
}

static void free_line(RuleLine *line)
{
    free(line->section);
    free(line->key);
    free(line->value);
    free(line->origin);
}

bool rulebook_has(const RuleBook *book, const char *section)
{
    FOR_EACH (line, &book->lines) {
        if (strcasecmp(line->section, section) == 0)
            return true;
    }
    return false;
}

RuleLine *rulebook_find(const RuleBook *book, const char *section, const char *key)
{
    FOR_EACH (line, &book->lines) {
        if (strcasecmp(line->key, key) == 0 && strcasecmp(line->section, section) == 0)
            return line;
    }
    return NULL;
}

void rulebook_set(RuleBook *book, const char *section, const char *key, const char *value,
                  const char *origin)
{
    RuleLine line = {lowered(section), lowered(key), text_format("%s", value),
                     text_format("%s", origin), book->layers};
    RuleLine *old = rulebook_find(book, line.section, line.key);
    if (old) {
        free_line(old);
        *old = line;
    } else {
        vec_push(&book->lines, line);
    }
}

static bool take_setting(Reading *reading, const char *section, const char *key, const char *value,
                         const char *origin)
{
    if (!*section)
        return error_set(reading->error, "%s: '%.40s' comes before any [section]", origin, key);
    if (reading->book->lines.count >= BOOK_MAX_LINES)
        return error_set(reading->error, "%s: over %d rules", origin, BOOK_MAX_LINES);
    const RuleLine *old = rulebook_find(reading->book, section, key);
    if (old && old->layer == reading->book->layers)
        return error_set(reading->error, "%s: %s.%s is already set in %s", origin, old->section,
                         old->key, old->origin);
    char *copy = text_format("%s", value), *bare = unquoted(text_trim(copy));
    rulebook_set(reading->book, section, key, bare, origin);
    free(bare);
    free(copy);
    return true;
}

static int on_setting(void *user, const char *section, const char *key, const char *value)
{
    Reading *reading = user;
    char *origin = text_format("%s line %d", reading->name, reading->line);
    char *name = lowered(section);
    reading->failed = !take_setting(reading, name, key, value, origin);
    free(name);
    free(origin);
    return !reading->failed;
}

/* Feeds inih, which does not tell its handler the line's number. */
static char *next_line(char *out, int room, void *user)
{
    Reading *reading = user;
    if (!*reading->rest)
        return NULL;
    reading->line++;
    size_t size = strcspn(reading->rest, "\r\n");
    if (size + 2 > (size_t)room) {
        reading->failed = true;
        error_set(reading->error, "%s line %d: longer than %d bytes", reading->name, reading->line,
                  LINE_MAX_BYTES);
        return NULL;
    }
    snprintf(out, (size_t)room, "%.*s\n", (int)size, reading->rest);
    reading->rest += size;
    reading->rest += *reading->rest == '\r';
    reading->rest += *reading->rest == '\n';
    return out;
}

static bool read_text(RuleBook *book, const char *name, const char *text, Error *error)
{
    static char comment_marks[] = ";#";
    ini_allow_multiline = false; /* Or an indented key would continue the value above it. */
    ini_stop_on_first_error = true;
    ini_inline_comment_prefixes = comment_marks;
    ini_use_stack = true;
    ini_max_line = LINE_MAX_BYTES + 2;

    Reading reading = {.book = book, .name = name, .rest = text, .error = error};
    int bad_line = ini_parse_stream(next_line, &reading, on_setting, &reading);
    if (bad_line != 0 && !reading.failed)
        return error_set(error, "%s line %d: expected [section], key = value or a # comment", name,
                         bad_line);
    return !reading.failed;
}

void rulebook_read_defaults(RuleBook *book)
{
    Error error;
    bool ok = read_text(book, "the default rules,", default_rules, &error);
    assert(ok);
    book->layers++;
}

bool rulebook_read_file(RuleBook *book, const char *path, Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "cannot read the rules %s: %s", path, strerror(errno));
    char *text = memory_new(FILE_MAX_BYTES + 2, 1);
    size_t size = fread(text, 1, FILE_MAX_BYTES + 1, file);

    const char *slash = strrchr(path, '/');
    char *folder = text_format("%.*s", slash ? (int)(slash + 1 - path) : 0, path);

    bool ok;
    if (ferror(file))
        ok = error_set(error, "cannot read the rules %s: %s", path, strerror(errno));
    else if (size > FILE_MAX_BYTES)
        ok = error_set(error, "%s is over 1 MiB, too large for rules", path);
    else if (text_length(text, size) < 0)
        ok = error_set(error, "%s is not UTF-8 text; save it as UTF-8", path);
    else
        ok = read_text(book, path, text, error) && rulebook_read_tables(book, folder, error);
    free(folder);
    book->layers++;
    fclose(file);
    free(text);
    return ok;
}

bool rulebook_assign(RuleBook *book, const char *assignment, Error *error)
{
    char *section = text_format("%s", assignment);
    char *value = strchr(section, '=');
    if (value)
        *value++ = '\0';
    char *key = strrchr(section, '.');
    bool ok = key && value && text_length(assignment, strlen(assignment)) >= 0;
    if (ok) {
        *key++ = '\0';
        char *origin = text_format("--set %.80s", assignment);
        rulebook_set(book, section, key, text_trim(value), origin);
        free(origin);
        ok = rulebook_read_tables(book, "", error);
        book->layers++;
    } else {
        error_set(error, "--set %.80s: expected SECTION.KEY=VALUE, such as clock.day_ticks=28800",
                  assignment);
    }
    free(section);
    return ok;
}

void rulebook_free(RuleBook *book)
{
    FOR_EACH (line, &book->lines)
        free_line(line);
    vec_free(&book->lines);
    FOR_EACH (section, &book->order)
        free(*section);
    vec_free(&book->order);
}

/* Reads rules as text; rules.c gives them meaning. */
#include "common/file.h"
#include "common/ini_reader.h"
#include "schema/new_defaults.h"
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <string.h>

enum {
    FILE_MAX_BYTES = 1024 * 1024,
    BOOK_MAX_LINES = 4000,
};

static const IniDialect dialect = {
    .comment_marks = ";#",
    .line_max_bytes = 2000,
    .expected = "expected [section], key = value or a # comment",
};

typedef struct {
    RuleBook *book;
    const char *name;
} Reading;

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
    /* A book's keys are in lower case, and the first letter rules most of them out. */
    char first = (char)tolower((unsigned char)*key);
    FOR_EACH (line, &book->lines) {
        if (*line->key == first && strcasecmp(line->key, key) == 0 &&
            strcasecmp(line->section, section) == 0)
            return line;
    }
    return NULL;
}

void rulebook_set(RuleBook *book, const char *section, const char *key, const char *value,
                  const char *origin)
{
    RuleLine line = {ini_name(section), ini_name(key), text_format("%s", value),
                     text_format("%s", origin), book->layers};
    RuleLine *old = rulebook_find(book, line.section, line.key);
    if (!old) {
        vec_push(&book->lines, line);
        return;
    }
    free_line(old);
    /* It may prove to be the user's own section, which keeps its place among their others. */
    if (old->layer == 0 && line.layer > 0 && rule_section_is_new(line.section)) {
        RuleLine *last = &book->lines.items[book->lines.count - 1];
        memmove(old, old + 1, (size_t)(last - old) * sizeof *old);
        old = last;
    }
    *old = line;
}

static bool take_setting(RuleBook *book, const char *section, const IniLine *line,
                         const char *origin, Error *error)
{
    if (!*section)
        return error_set(error, "'%.40s' comes before any [section]", line->key);
    if (book->lines.count >= BOOK_MAX_LINES)
        return error_set(error, "over %d rules", BOOK_MAX_LINES);
    const RuleLine *old = rulebook_find(book, section, line->key);
    if (old && old->layer == book->layers)
        return error_set(error, "%s.%s is already set in %s", old->section, old->key, old->origin);
    char *copy = text_format("%s", line->value), *bare = ini_unquoted(text_trim(copy));
    rulebook_set(book, section, line->key, bare, origin);
    free(bare);
    free(copy);
    return true;
}

static bool take_line(void *context, const IniLine *line, Error *error)
{
    const Reading *reading = context;
    if (line->kind != INI_ENTRY)
        return true;
    char *origin = text_format("%s line %d", reading->name, line->number);
    char *section = ini_name(line->section);
    bool ok = take_setting(reading->book, section, line, origin, error);
    free(section);
    free(origin);
    return ok;
}

static bool read_text(RuleBook *book, const char *name, const char *text, Error *error)
{
    return ini_read(name, text, &dialect, take_line, &(Reading){book, name}, error);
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
    Text text = {0};
    int failure = file_read(&text, path, FILE_MAX_BYTES);
    char *folder = path_folder(path);
    bool ok;
    if (failure == EFBIG)
        ok = error_set(error, "%s is over 1 MiB, too large for rules", path);
    else if (failure)
        ok = error_set(error, "cannot read the rules %s: %s", path, strerror(failure));
    else if (text_length(text.items, text.count) < 0)
        ok = error_set(error, "%s is not UTF-8 text; save it as UTF-8", path);
    else
        ok = read_text(book, path, text.items, error) && rulebook_read_tables(book, folder, error);
    book->layers++;
    free(folder);
    vec_free(&text);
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

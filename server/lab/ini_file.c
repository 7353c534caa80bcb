#include "lab/ini_file.h"
#include "common/file.h"
#include "common/ini_reader.h"
#include <ctype.h>
#include <errno.h>
#include <string.h>

enum {
    FILE_MAX_BYTES = 1024 * 1024,
    PARTS_MAX = 1000,
};

static const IniDialect dialect = {
    .comment_marks = "#",
    .line_max_bytes = 4000,
    .continues = true,
    .expected = "expected [section], key = value or a # comment; "
                "indent a line that continues a value",
};

char *ini_file_read_file(const char *path, Error *error)
{
    Text text = {0};
    int failure = file_read(&text, path, FILE_MAX_BYTES);
    if (failure == EFBIG)
        error_set(error, "%s is over 1 MiB", path);
    else if (failure)
        error_set(error, "cannot read %s: %s", path, strerror(failure));
    else if (text_length(text.items, text.count) < 0)
        error_set(error, "%s is not UTF-8 text; save it as UTF-8", path);
    else
        return text.items;
    vec_free(&text);
    return NULL;
}

/* Without the space around it, or a pair of quotes that holds all of it. */
static char *bare(const char *value)
{
    char *copy = text_format("%s", value);
    const char *text = text_trim(copy);
    size_t size = strlen(text);
    bool quoted = (*text == '"' || *text == '\'') && strchr(text + 1, *text) == text + size - 1;
    char *result = text_format("%.*s", (int)size - 2 * quoted, text + quoted);
    free(copy);
    return result;
}

static bool open_section(IniFile *ini, const IniLine *line, Error *error)
{
    char *copy = ini_name(line->section), *name = copy;
    char *kind = strsep(&name, " \t.");
    Section section = {ini_name(kind), ini_name(name ? name : ""), .line = line->number};
    free(copy);
    bool ok = ini->sections.count < PARTS_MAX ||
              error_set(error, "there are over %d sections", PARTS_MAX);
    for (size_t i = 0; i < ini->sections.count; i++) {
        const Section *other = &ini->sections.items[i];
        if (strcmp(other->kind, section.kind) == 0 && strcmp(other->name, section.name) == 0)
            ok = error_set(error, "this section is already on line %d", other->line);
    }
    vec_push(&ini->sections, section);
    return ok;
}

static bool take_line(void *context, const IniLine *line, Error *error)
{
    IniFile *ini = context;
    if (line->kind == INI_HEADING)
        return open_section(ini, line, error);
    if (ini->sections.count == 0)
        return error_set(error, "'%.40s' comes before any [section]", line->key);
    Section *section = &ini->sections.items[ini->sections.count - 1];
    if (line->kind == INI_CONTINUATION) {
        char **before = &section->entries.items[section->entries.count - 1].value;
        char *joined = text_format("%s%s%s", *before, **before ? "\n" : "", line->value);
        free(*before);
        *before = joined;
        return true;
    }
    if (section->entries.count == PARTS_MAX)
        return error_set(error, "the section has over %d keys", PARTS_MAX);
    vec_push(&section->entries, (Entry){ini_name(line->key), bare(line->value), line->number});
    return true;
}

bool ini_file_parse(IniFile *ini, const char *origin, const char *text, Error *error)
{
    *ini = (IniFile){.origin = text_format("%s", origin)};
    return ini_read(origin, text, &dialect, take_line, ini, error);
}

void ini_file_free(IniFile *ini)
{
    FOR_EACH (section, &ini->sections) {
        FOR_EACH (entry, &section->entries) {
            free(entry->key);
            free(entry->value);
        }
        vec_free(&section->entries);
        free(section->kind);
        free(section->name);
    }
    vec_free(&ini->sections);
    free(ini->origin);
}

bool ini_file_blame(const IniFile *ini, int line, Error *error)
{
    return error_context(error, "%s line %d", ini->origin, line);
}

bool ini_file_knows(const char *word, const char *const *known, const char *what, Error *error)
{
    Nearest nearest = {.word = word};
    for (; *known; known++) {
        if (strcmp(word, *known) == 0)
            return true;
        nearest_offer(&nearest, *known);
    }
    return error_set(error, "there is no %s '%.40s'; did you mean '%s'?", what, word, nearest.best);
}

const Entry *section_entry(const Section *section, const char *key)
{
    FOR_EACH (entry, &section->entries) {
        if (strcmp(entry->key, key) == 0)
            return entry;
    }
    return NULL;
}

bool section_check(const IniFile *ini, const Section *section, const char *const *known,
                   const char *repeatable, Error *error)
{
    FOR_EACH (entry, &section->entries) {
        const Entry *first = section_entry(section, entry->key);
        bool ok = (!known || ini_file_knows(entry->key, known, "key", error)) &&
                  (first == entry || (repeatable && strcmp(entry->key, repeatable) == 0) ||
                   error_set(error, "%.60s is already set on line %d", entry->key, first->line));
        if (!ok)
            return ini_file_blame(ini, entry->line, error);
    }
    return true;
}

bool section_int(const IniFile *ini, const Section *section, const char *key, int64_t min,
                 int64_t max, int64_t *value, Error *error)
{
    const Entry *entry = section_entry(section, key);
    return !entry || text_to_setting(key, entry->value, min, max, value, error) ||
           ini_file_blame(ini, entry->line, error);
}

bool is_plain_name(const char *name)
{
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return islower((unsigned char)*name) && !name[size] && size <= 60;
}

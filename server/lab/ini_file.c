#include "lab/ini_file.h"
#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

enum {
    FILE_MAX_BYTES = 1024 * 1024,
    LINE_MAX_BYTES = 4000,
    PARTS_MAX = 1000,
};

/* inih tells its handler neither the line nor of an empty section, and cuts a section's name
 * short, so the reader that feeds it keeps track of those. */
typedef struct {
    IniFile *ini;
    const char *rest;
    int line;
    size_t indent, key_indent;
    bool continues, failed;
    Error *error;
} Reading;

char *ini_file_read_file(const char *path, Error *error)
{
    FILE *file = fopen(path, "rbe");
    char *text = memory_new(FILE_MAX_BYTES + 2, 1);
    size_t size = file ? fread(text, 1, FILE_MAX_BYTES + 1, file) : 0;
    bool ok = true;
    if (!file || ferror(file))
        ok = error_set(error, "cannot read %s: %s", path, strerror(errno));
    else if (size > FILE_MAX_BYTES)
        ok = error_set(error, "%s is over 1 MiB", path);
    else if (text_length(text, size) < 0)
        ok = error_set(error, "%s is not UTF-8 text; save it as UTF-8", path);
    if (file)
        fclose(file);
    char *copy = ok ? text_format("%s", text) : NULL;
    free(text);
    return copy;
}

static char *lowered(char *text)
{
    char *copy = text_format("%s", text_trim(text));
    for (char *at = copy; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return copy;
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

static Section *last_section(const IniFile *ini)
{
    return ini->sections.count ? &ini->sections.items[ini->sections.count - 1] : NULL;
}

static bool open_section(Reading *reading, const char *heading)
{
    IniFile *ini = reading->ini;
    char *copy = text_format("%.*s", (int)strcspn(heading, "]\n"), heading),
         *name = text_trim(copy);
    char *kind = strsep(&name, " \t.");
    Section section = {lowered(kind), name ? lowered(name) : text_format("%s", ""),
                       .line = reading->line};
    free(copy);
    bool ok = ini->sections.count < PARTS_MAX ||
              error_set(reading->error, "there are over %d sections", PARTS_MAX);
    for (size_t i = 0; i < ini->sections.count; i++) {
        const Section *other = &ini->sections.items[i];
        if (strcmp(other->kind, section.kind) == 0 && strcmp(other->name, section.name) == 0)
            ok = error_set(reading->error, "this section is already on line %d", other->line);
    }
    vec_push(&ini->sections, section);
    return ok;
}

static char *next_line(char *out, int room, void *user)
{
    Reading *reading = user;
    if (!*reading->rest)
        return NULL;
    reading->line++;
    reading->indent = strspn(reading->rest, " \t");
    const char *text = reading->rest + reading->indent;
    size_t size = strcspn(text, "\r\n");
    reading->rest = text + size + (text[size] == '\r');
    reading->rest += *reading->rest == '\n';

    const IniFile *ini = reading->ini;
    reading->continues = ini->sections.count && last_section(ini)->entries.count &&
                         reading->indent > reading->key_indent && size && *text != '#';
    /* Handing a continuation over as a key's value has inih strip its comment as well. */
    if (snprintf(out, (size_t)room, "%s%.*s\n", reading->continues ? "more=" : "", (int)size,
                 text) >= room)
        reading->failed = !error_set(reading->error, "longer than %d bytes", LINE_MAX_BYTES);
    else if (*out == '[')
        reading->failed = !open_section(reading, out + 1);
    return reading->failed ? NULL : out;
}

static int on_entry(void *user, const char *heading, const char *key, const char *value)
{
    (void)heading;
    Reading *reading = user;
    Section *section = last_section(reading->ini);
    if (!section) {
        reading->failed = !error_set(reading->error, "'%.40s' comes before any [section]", key);
    } else if (reading->continues) {
        char **before = &section->entries.items[section->entries.count - 1].value;
        char *joined = text_format("%s%s%s", *before, **before ? "\n" : "", value);
        free(*before);
        *before = joined;
    } else if (section->entries.count == PARTS_MAX) {
        reading->failed = !error_set(reading->error, "the section has over %d keys", PARTS_MAX);
    } else {
        char *name = text_format("%s", key);
        vec_push(&section->entries, (Entry){lowered(name), bare(value), reading->line});
        reading->key_indent = reading->indent;
        free(name);
    }
    return !reading->failed;
}

bool ini_file_parse(IniFile *ini, const char *origin, const char *text, Error *error)
{
    static char comment_marks[] = "#";
    ini_allow_multiline = false;
    ini_stop_on_first_error = true;
    ini_inline_comment_prefixes = comment_marks;
    ini_use_stack = true;
    ini_max_line = LINE_MAX_BYTES + 2;

    *ini = (IniFile){.origin = text_format("%s", origin)};
    Reading reading = {ini, text + (strncmp(text, "\uFEFF", 3) == 0 ? 3 : 0), .error = error};
    if (ini_parse_stream(next_line, &reading, on_entry, &reading) != 0 && !reading.failed)
        reading.failed = !error_set(error, "expected [section], key = value or a # comment; "
                                           "indent a line that continues a value");
    return !reading.failed || ini_file_blame(ini, reading.line, error);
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
    if (!entry || (text_to_int(entry->value, value) && *value >= min && *value <= max))
        return true;
    error_set(error, "%s takes a whole number from %lld to %lld, not '%.40s'", key, (long long)min,
              (long long)max, entry->value);
    return ini_file_blame(ini, entry->line, error);
}

bool is_plain_name(const char *name)
{
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return islower((unsigned char)*name) && !name[size] && size <= 60;
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return text_format("%.*s", slash ? (int)(slash + 1 - path) : 0, path);
}

char *path_from(const char *folder, const char *path)
{
    return text_format("%s%s", *path == '/' ? "" : folder, path);
}

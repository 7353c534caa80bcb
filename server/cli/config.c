#include "cli/config.h"
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <inttypes.h>
#include <string.h>

enum {
    FILE_MAX_BYTES = 64 * 1024,
    LINE_MAX_BYTES = 4096,
};

typedef struct {
    Call *call;
    const char *path;
    const Option *options;
    int line;
    int set_at[64]; /* For each option, the line that set it, or 0. */
    Error *error;
    bool failed;
} Reading;

static bool is_on_command_line(const Call *call, const Option *option)
{
    size_t size = strlen(option->name);
    for (int i = 0; i < call->argc; i++) {
        const char *word = call->argv[i];
        if (strncmp(word, "--", 2) == 0 && strncmp(word + 2, option->name, size) == 0 &&
            strchr("=", word[2 + size]))
            return true;
    }
    return false;
}

static const Option *find_option(const Reading *reading, const char *key)
{
    char name[64];
    snprintf(name, sizeof name, "%s", key + strspn(key, "-"));
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '_' ? '-' : tolower((unsigned char)*letter));
    Nearest nearest = {.word = name};
    for (const Option *option = reading->options; option->name; option++) {
        if (strcmp(option->name, "config") == 0)
            continue;
        if (strcmp(option->name, name) == 0)
            return option;
        nearest_offer(&nearest, option->name);
    }
    error_set(reading->error, "there is no setting '%.40s'; did you mean '%s'?", key, nearest.best);
    return NULL;
}

/* Without its quotes, and kept for as long as the call. */
static char *keep_value(const Reading *reading, const Option *option, const char *value)
{
    size_t size = strlen(value);
    size_t quotes = size >= 2 && strchr("\"'", *value) && value[size - 1] == *value;
    const char *slash = strrchr(reading->path, '/');
    bool beside = slash && option->placeholder && strcmp(option->placeholder, "FILE") == 0 &&
                  size > 2 * quotes && value[quotes] != '/';
    char *text = text_format("%.*s%.*s", beside ? (int)(slash + 1 - reading->path) : 0,
                             reading->path, (int)(size - 2 * quotes), value + quotes);
    vec_push(&reading->call->texts, text);
    return text;
}

static bool take_setting(Reading *reading, const Option *option, char *text)
{
    Error *error = reading->error;
    assert(option - reading->options < (ptrdiff_t)COUNT_OF(reading->set_at));
    int *set_at = &reading->set_at[option - reading->options];
    if (*set_at && option->type != OPTION_TEXTS)
        return error_set(error, "%s is already set in line %d", option->name, *set_at);
    *set_at = reading->line;
    if (!*text)
        return error_set(error, "%s has no value", option->name);
    if (is_on_command_line(reading->call, option))
        return true;

    int64_t *number = option->value;
    switch (option->type) {
    case OPTION_FLAG:
        return text_to_bool(text, option->value) ||
               error_set(error, "%s takes yes or no, not '%.40s'", option->name, text);
    case OPTION_INT:
        return (text_to_int(text, number) && *number >= option->min && *number <= option->max) ||
               error_set(error,
                         "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%.40s'",
                         option->name, option->min, option->max, text);
    case OPTION_TEXT:
        *(const char **)option->value = text;
        break;
    case OPTION_TEXTS:
        vec_push((Words *)option->value, text);
        break;
    }
    return true;
}

static int on_setting(void *user, const char *section, const char *key, const char *value)
{
    (void)section;
    Reading *reading = user;
    const Option *option = find_option(reading, key);
    reading->failed = !option || !take_setting(reading, option, keep_value(reading, option, value));
    return !reading->failed;
}

/* inih gets a line at a time, since it does not tell its handler the line's number. */
static bool read_lines(Reading *reading, const char *text)
{
    static char comment_marks[] = ";#";
    ini_inline_comment_prefixes = comment_marks;
    ini_allow_multiline = false;
    ini_use_stack = true;
    ini_max_line = LINE_MAX_BYTES + 3;
    for (reading->line = 1; *text; reading->line++) {
        size_t size = strcspn(text, "\r\n");
        if (size > LINE_MAX_BYTES)
            return error_set(reading->error, "longer than %d bytes", LINE_MAX_BYTES);
        char *line = text_format("%.*s", (int)size, text);
        int status = ini_parse_string(line, on_setting, reading);
        free(line);
        if (status != 0)
            return !reading->failed &&
                   error_set(reading->error, "expected name = value, or a # comment");
        text += size;
        text += *text == '\r';
        text += *text == '\n';
    }
    return true;
}

bool config_read(Call *call, const char *path, const Option *options, Error *error)
{
    FILE *file = fopen(path, "rbe");
    char *text = memory_new(FILE_MAX_BYTES + 2, 1);
    size_t size = file ? fread(text, 1, FILE_MAX_BYTES + 1, file) : 0;
    Reading reading = {call, path, options, .error = error};
    bool ok;
    if (!file || ferror(file))
        ok = error_set(error, "cannot read the config file %s: %s", path, strerror(errno));
    else if (size > FILE_MAX_BYTES)
        ok = error_set(error, "the config file %s is over 64 KiB", path);
    else if (memchr(text, '\0', size))
        ok = error_set(error, "the config file %s is not UTF-8 text; save it as that", path);
    else
        ok = read_lines(&reading, text) || error_context(error, "%s line %d", path, reading.line);
    if (file)
        fclose(file);
    free(text);
    return ok;
}

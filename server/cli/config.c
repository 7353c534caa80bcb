#include "cli/config.h"
#include "common/file.h"
#include "common/ini_reader.h"
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    FILE_MAX_BYTES = 64 * 1024
};

static const IniDialect dialect = {
    .comment_marks = ";#",
    .line_max_bytes = 4096,
    .expected = "expected name = value, or a # comment",
};

typedef struct {
    Call *call;
    const char *path;
    const Option *options;
    int set_at[64]; /* For each option, the line that set it, or 0. */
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

static const Option *find_option(const Reading *reading, const char *key, Error *error)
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
    error_set(error, "there is no setting '%.40s'; did you mean '%s'?", key, nearest.best);
    return NULL;
}

/* Without its quotes, and kept for as long as the call. */
static char *keep_value(const Reading *reading, const Option *option, const char *value)
{
    char *bare = ini_unquoted(value), *folder = path_folder(reading->path);
    bool is_path = *bare && option->placeholder && strcmp(option->placeholder, "FILE") == 0;
    char *text = path_from(is_path ? folder : "", bare);
    free(folder);
    free(bare);
    vec_push(&reading->call->texts, text);
    return text;
}

static bool take_setting(Reading *reading, const Option *option, char *text, int line, Error *error)
{
    assert(option - reading->options < (ptrdiff_t)COUNT_OF(reading->set_at));
    int *set_at = &reading->set_at[option - reading->options];
    if (*set_at && option->type != OPTION_TEXTS)
        return error_set(error, "%s is already set in line %d", option->name, *set_at);
    *set_at = line;
    if (!*text)
        return error_set(error, "%s has no value", option->name);
    return is_on_command_line(reading->call, option) || cli_set_option(option, text, error);
}

static bool take_line(void *context, const IniLine *line, Error *error)
{
    Reading *reading = context;
    if (line->kind != INI_ENTRY)
        return true;
    const Option *option = find_option(reading, line->key, error);
    return option && take_setting(reading, option, keep_value(reading, option, line->value),
                                  line->number, error);
}

bool config_read(Call *call, const char *path, const Option *options, Error *error)
{
    Text text = {0};
    int failure = file_read(&text, path, FILE_MAX_BYTES);
    Reading reading = {.call = call, .path = path, .options = options};
    bool ok;
    if (failure == EFBIG)
        ok = error_set(error, "the config file %s is over 64 KiB", path);
    else if (failure)
        ok = error_set(error, "cannot read the config file %s: %s", path, strerror(failure));
    else if (memchr(text.items, '\0', text.count))
        ok = error_set(error, "the config file %s is not UTF-8 text; save it as that", path);
    else
        ok = ini_read(path, text.items, &dialect, take_line, &reading, error);
    vec_free(&text);
    return ok;
}

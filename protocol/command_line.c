#include "protocol/command_line.h"
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define SPACES " \t\n\v\f\r"

static bool has_key(const char *word, const char *ends)
{
    return memchr(word, '=', strcspn(word, ends)) != NULL;
}

/* Whether it is inside a word, and has a letter after it or no other that could close it. */
static bool is_lone_apostrophe(const char *word, const char *at, char line_end)
{
    if (*at != '\'' || at == word || strchr("=\"'", at[-1]))
        return false;
    if (isalpha((unsigned char)at[1]) || (unsigned char)at[1] >= 0x80)
        return true;
    for (at++; *at && *at != line_end && *at != '\''; at++)
        at += *at == '\\' && at[1];
    return *at != '\'';
}

/* Appends the word without its quoting, and returns its size in the text. It stops at any of `ends`
 * outside quotes, and at `line_end` within them too. */
static size_t read_word(Text *word, const char *text, bool is_name, const char *ends, char line_end)
{
    /* Words that only go on with a value are often prose or SQL, and keep their apostrophes. */
    bool only_quotes = strspn(text, "\"'") == strcspn(text, ends);
    const char *quotes = is_name || only_quotes || has_key(text, ends) ? "\"'" : "\"";
    const char *at = text;
    for (char quote = '\0'; *at && *at != line_end && (quote || !strchr(ends, *at)); at++) {
        if (*at == '\\' && at[1]) {
            if (quote && at[1] != quote)
                vec_push(word, '\\');
            vec_push(word, *++at);
        } else if (*at == quote) {
            quote = '\0';
        } else if (!quote && strchr(quotes, *at) && !is_lone_apostrophe(text, at, line_end)) {
            quote = *at;
        } else {
            vec_push(word, *at);
        }
    }
    return (size_t)(at - text);
}

/* Leaves the name and each argument in `words`, each with a NUL after it, and counts them. */
static size_t read_words(Text *words, const char *text)
{
    size_t count = 0;
    while (*(text += strspn(text, SPACES))) {
        size_t start = words->count;
        bool continues = count > 1 && !has_key(text, SPACES);
        text += read_word(words, text, count == 0, SPACES, '\0');
        if (words->count == start)
            continue;
        vec_push(words, '\0');
        if (continues)
            words->items[start - 1] = ' ';
        else
            count++;
    }
    return count;
}

bool command_line_split(CommandLine *line, const char *text, Error *error)
{
    *line = (CommandLine){0};
    size_t count = read_words(&line->words, text);
    if (count == 0)
        return error_set(error, "'%.60s' is not a command such as set_tax percent=20", text);
    char *arguments[COMMAND_MAX_ARGUMENTS], *word = line->words.items;
    line->name = word;
    for (size_t i = 0; i < count - 1 && i < COUNT_OF(arguments); i++)
        arguments[i] = word += strlen(word) + 1;
    return arguments_split(&line->arguments, line->storage, arguments, count - 1, error);
}

void command_line_free(CommandLine *line)
{
    vec_free(&line->words);
}

bool command_from_line(Command *command, const char *text, Error *error)
{
    CommandLine line;
    bool ok = command_line_split(&line, text, error) &&
              command_parse(command, line.name, line.arguments, error);
    command_line_free(&line);
    return ok;
}

static size_t first_line_size(const char *list)
{
    Text words = {0};
    const char *at = list;
    while (!strchr("\n|", *at))
        at += strchr(SPACES, *at) ? 1 : read_word(&words, at, !words.count, SPACES "|", '\n');
    vec_free(&words);
    return (size_t)(at - list);
}

char *command_list_next(char **rest)
{
    while (*rest) {
        char *line = *rest, *end = line + first_line_size(line);
        *rest = *end ? end + 1 : NULL;
        *end = '\0';
        line = text_trim(line);
        if (*line)
            return line;
    }
    return NULL;
}

void command_line_append(Text *text, const char *key, const char *value)
{
    text_append(text, " %s=\"", key);
    for (; *value; value++) {
        /* Only the quote itself can be escaped within quotes, so the others go between two. */
        if (*value == '\\' || *value == '\n')
            text_append(text, "\"\\%c\"", *value);
        else
            text_append(text, "%s%c", *value == '"' ? "\\" : "", *value);
    }
    text_append(text, "\"");
}

static char *points_text(const size_t *count, int decimals)
{
    const Point *points = (const Point *)(count + 1);
    Text text = {0};
    text_append(&text, "%s", "");
    for (size_t i = 0; i < *count; i++)
        text_append(&text, "%s%.*f,%.*f", i ? ";" : "", decimals, points[i].x, decimals,
                    points[i].y);
    return text.items;
}

static char *value_text(const Parameter *parameter, const void *value, int decimals)
{
    switch (parameter->type) {
    case PARAMETER_INT:
        return text_format("%" PRId64, *(const int64_t *)value);
    case PARAMETER_REAL:
        return text_format("%.17g", *(const double *)value);
    case PARAMETER_BOOL:
        return text_format("%s", *(const bool *)value ? "yes" : "no");
    case PARAMETER_CHOICE:
        return text_format("%s", parameter->choices->values[*(const int *)value]);
    case PARAMETER_TEXT:
        return text_format("%s", (const char *)value);
    case PARAMETER_POINTS:
        return points_text(value, decimals);
    }
    abort();
}

char *command_to_line(const Command *command, int decimals, bool with_defaults)
{
    const CommandInfo *info = command_info(command->kind);
    Text line = {0};
    text_append(&line, "%s", info->name);
    FOR_EACH (parameter, info) {
        char *value = value_text(parameter, command_value(command, parameter), decimals);
        bool wanted =
            with_defaults || !parameter->fallback || strcmp(value, parameter->fallback) != 0;
        if (wanted && strpbrk(value, SPACES "\"'\\|"))
            command_line_append(&line, parameter->name, value);
        else if (wanted)
            text_append(&line, " %s=%s", parameter->name, value);
        free(value);
    }
    return line.items;
}

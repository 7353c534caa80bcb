#include "client/terminal/ui/completion.h"
#include <string.h>

/* What the end of a line is in the middle of. */
typedef struct {
    CommandKind kind;           /* COMMAND_KINDS until a whole name has been typed. */
    const Parameter *parameter; /* Set within its value. */
    const char *stem;           /* The typed part of the name, key or value. */
    VEC(char *) candidates;     /* Whole words that start with the stem. */
} Word;

static bool is_word(const char *word, const char *text, size_t size)
{
    return strlen(word) == size && strncmp(word, text, size) == 0;
}

static void offer(Word *word, const char *whole, const char *ending)
{
    if (strncmp(whole, word->stem, strlen(word->stem)) == 0)
        vec_push(&word->candidates, text_format("%s%s", whole, ending));
}

static void offer_keys(Word *word, const char *line)
{
    FOR_EACH (parameter, command_info(word->kind)) {
        char *given = text_format(" %s=", parameter->name);
        if (!strstr(line, given))
            offer(word, parameter->name, "=");
        free(given);
    }
}

static void offer_names(Word *word, const Replica *replica)
{
    const Parameter *parameter = word->parameter;
    ReplicaCursor rows = replica_rows(replica, LAYER_style);
    for (const StyleRow *style; parameter->use == USE_STYLE && (style = replica_next(&rows));)
        offer(word, style->name, " ");
    if (parameter->use != USE_PLAYER && parameter->use != USE_ACTIVE_PLAYER)
        return;
    rows = replica_rows(replica, LAYER_player);
    for (const PlayerRow *player; (player = replica_next(&rows));) {
        const char *name = player->name;
        /* These would read as further arguments, or as quoting. */
        if (!strpbrk(name, "=\"\\") && name[0] != '\'' && strchr(name, '\'') == strrchr(name, '\''))
            offer(word, name, " ");
    }
}

static void offer_values(Word *word, const char *equals, const Replica *replica)
{
    FOR_EACH (parameter, command_info(word->kind)) {
        if (is_word(parameter->name, word->stem, (size_t)(equals - word->stem)))
            word->parameter = parameter;
    }
    word->stem = equals + 1;
    if (!word->parameter)
        return;
    offer_names(word, replica);
    const EnumInfo *choices = word->parameter->choices;
    for (int i = 0; choices && i < choices->count; i++)
        offer(word, choices->values[i], " ");
    if (word->parameter->type == PARAMETER_BOOL) {
        offer(word, "yes", " ");
        offer(word, "no", " ");
    }
}

static Word find_word(const char *line, const Replica *replica)
{
    line += strspn(line, " ");
    const char *space = strrchr(line, ' ');
    Word word = {.kind = COMMAND_KINDS, .stem = space ? space + 1 : line};
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        if (is_word(command_info(kind)->name, line, strcspn(line, " ")))
            word.kind = kind;
        if (!space)
            offer(&word, command_info(kind)->name, " ");
    }
    if (!space || word.kind == COMMAND_KINDS)
        return word;
    const char *equals = strchr(word.stem, '=');
    if (equals)
        offer_values(&word, equals, replica);
    else
        offer_keys(&word, line);
    return word;
}

static void word_free(Word *word)
{
    FOR_EACH (candidate, &word->candidates)
        free(*candidate);
    vec_free(&word->candidates);
}

static int shared_size(const Word *word)
{
    const char *first = word->candidates.items[0];
    size_t size = strlen(first);
    FOR_EACH (candidate, &word->candidates) {
        while (strncmp(first, *candidate, size) != 0)
            size--;
    }
    /* Never half a character. */
    while (size && (first[size] & 0xC0) == 0x80)
        size--;
    return (int)size;
}

char *completion_extend(const char *line, const Replica *replica, Point cursor)
{
    Word word = find_word(line, replica);
    Text result = {0};
    if (word.candidates.count) {
        text_append(&result, "%.*s%.*s", (int)(word.stem - line), line, shared_size(&word),
                    word.candidates.items[0]);
    } else {
        text_append(&result, "%s", line);
        if (word.parameter && word.parameter->type == PARAMETER_POINTS &&
            strchr("=;\"", line[strlen(line) - 1]))
            text_append(&result, "%.0f,%.0f", cursor.x, cursor.y);
    }
    word_free(&word);
    return result.items;
}

/* A district is given by its number, which the map does not show. */
static void explain_districts(const Parameter *parameter, const Replica *replica, Lines *lines)
{
    if (parameter->subject != SUBJECT_DISTRICT)
        return;
    Text list = {0};
    ReplicaCursor rows = replica_rows(replica, LAYER_district);
    for (const DistrictRow *district; (district = replica_next(&rows));)
        text_append(&list, "%s%d %s", list.count ? ", " : "", (int)district->id, district->name);
    if (list.count)
        lines_add(lines, STYLE(COLOUR_LINK, COLOUR_PANEL), 0, "%s", list.items);
    vec_free(&list);
}

void completion_explain(const char *line, const Replica *replica, Lines *lines)
{
    Word word = find_word(line, replica);
    Text usage = {0}, candidates = {0};
    if (word.kind != COMMAND_KINDS) {
        const CommandInfo *info = command_info(word.kind);
        command_usage(&usage, word.kind);
        lines_add(lines, STYLE(COLOUR_ACCENT, COLOUR_PANEL), 2, "%s", usage.items);
        if (word.parameter)
            lines_add(lines, STYLE(COLOUR_TEXT, COLOUR_PANEL), 0, "%s%s", word.parameter->help,
                      word.parameter->type == PARAMETER_POINTS ? " Tab puts in the cursor." : "");
        else
            lines_add(lines, STYLE(COLOUR_TEXT, COLOUR_PANEL), 0, "%s%s", info->help,
                      info->role == ROLE_HOST ? " Host only." : "");
    }
    if (word.parameter)
        explain_districts(word.parameter, replica, lines);
    FOR_EACH (candidate, &word.candidates)
        text_append(&candidates, " %s", *candidate);
    if (candidates.count)
        lines_add(lines, STYLE(COLOUR_LINK, COLOUR_PANEL), 5, "Tab:%s", candidates.items);
    vec_free(&usage);
    vec_free(&candidates);
    word_free(&word);
}

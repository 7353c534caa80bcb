#include "client/terminal/ui/completion.h"
#include "protocol/commands.h"
#include <string.h>

/* What the end of a line is in the middle of. */
typedef struct {
    CommandKind kind;           /* COMMAND_KINDS until a whole name has been typed. */
    const Parameter *parameter; /* Set within its value. */
    const char *stem;           /* The typed part of the name, key or value. */
    VEC(char *) candidates;     /* Whole words that start with the stem. */
} Place;

static bool is_word(const char *word, const char *text, size_t size)
{
    return strlen(word) == size && strncmp(word, text, size) == 0;
}

static void offer(Place *place, const char *word, const char *ending)
{
    if (strncmp(word, place->stem, strlen(place->stem)) == 0)
        vec_push(&place->candidates, text_format("%s%s", word, ending));
}

static void offer_keys(Place *place, const char *line)
{
    FOR_EACH (parameter, command_info(place->kind)) {
        char *given = text_format(" %s=", parameter->name);
        if (!strstr(line, given))
            offer(place, parameter->name, "=");
        free(given);
    }
}

static void offer_values(Place *place, const char *equals)
{
    FOR_EACH (parameter, command_info(place->kind)) {
        if (is_word(parameter->name, place->stem, (size_t)(equals - place->stem)))
            place->parameter = parameter;
    }
    place->stem = equals + 1;
    if (!place->parameter)
        return;
    const EnumInfo *choices = place->parameter->choices;
    for (int i = 0; choices && i < choices->count; i++)
        offer(place, choices->values[i], " ");
    if (place->parameter->type == PARAMETER_BOOL) {
        offer(place, "yes", " ");
        offer(place, "no", " ");
    }
}

static Place find_place(const char *line)
{
    line += strspn(line, " ");
    const char *space = strrchr(line, ' ');
    Place place = {.kind = COMMAND_KINDS, .stem = space ? space + 1 : line};
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        if (is_word(command_info(kind)->name, line, strcspn(line, " ")))
            place.kind = kind;
        if (!space)
            offer(&place, command_info(kind)->name, " ");
    }
    if (!space || place.kind == COMMAND_KINDS)
        return place;
    const char *equals = strchr(place.stem, '=');
    if (equals)
        offer_values(&place, equals);
    else
        offer_keys(&place, line);
    return place;
}

static void place_free(Place *place)
{
    FOR_EACH (candidate, &place->candidates)
        free(*candidate);
    vec_free(&place->candidates);
}

static int shared_size(const Place *place)
{
    const char *first = place->candidates.items[0];
    size_t size = strlen(first);
    FOR_EACH (candidate, &place->candidates) {
        while (strncmp(first, *candidate, size) != 0)
            size--;
    }
    return (int)size;
}

char *completion_extend(const char *line, Point cursor)
{
    Place place = find_place(line);
    Text result = {0};
    if (place.candidates.count) {
        text_append(&result, "%.*s%.*s", (int)(place.stem - line), line, shared_size(&place),
                    place.candidates.items[0]);
    } else {
        text_append(&result, "%s", line);
        if (place.parameter && place.parameter->type == PARAMETER_POINTS &&
            strchr("=;\"", line[strlen(line) - 1]))
            text_append(&result, "%.0f,%.0f", cursor.x, cursor.y);
    }
    place_free(&place);
    return result.items;
}

void completion_explain(const char *line, Lines *lines)
{
    Place place = find_place(line);
    Text usage = {0}, candidates = {0};
    if (place.kind != COMMAND_KINDS) {
        const CommandInfo *info = command_info(place.kind);
        command_usage(&usage, place.kind);
        lines_add(lines, STYLE(COLOUR_ACCENT, COLOUR_PANEL), 2, "%s", usage.items);
        if (place.parameter)
            lines_add(lines, STYLE(COLOUR_TEXT, COLOUR_PANEL), 0, "%s%s", place.parameter->help,
                      place.parameter->type == PARAMETER_POINTS ? " Tab puts in the cursor." : "");
        else
            lines_add(lines, STYLE(COLOUR_TEXT, COLOUR_PANEL), 0, "%s%s", info->help,
                      info->role == ROLE_HOST ? " Host only." : "");
    }
    FOR_EACH (candidate, &place.candidates)
        text_append(&candidates, " %s", *candidate);
    if (candidates.count)
        lines_add(lines, STYLE(COLOUR_LINK, COLOUR_PANEL), 5, "Tab:%s", candidates.items);
    vec_free(&usage);
    vec_free(&candidates);
    place_free(&place);
}

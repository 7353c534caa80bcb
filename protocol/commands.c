#include "protocol/commands.h"
#include "schema/tables.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

#define REQUIRED NULL
#define PARAMETER(name, type, ...)                                                                 \
    {#name, PARAMETER_##type, .offset = offsetof(Self, name), __VA_ARGS__},
#define INT(name, ...) PARAMETER(name, INT, __VA_ARGS__)
#define REAL(name, ...) PARAMETER(name, REAL, __VA_ARGS__)
#define BOOL(name, fallback, ...) PARAMETER(name, BOOL, fallback, 0, 1, __VA_ARGS__)
#define CHOICE(name, fallback, set, ...)                                                           \
    PARAMETER(name, CHOICE, fallback, 0, 0, __VA_ARGS__, .choices = &enum_##set)
#define TEXT(name, ...) PARAMETER(name, TEXT, __VA_ARGS__)
#define POINTS(name, min, ...) PARAMETER(name, POINTS, (min) ? REQUIRED : "", min, __VA_ARGS__)
#define COMMAND(name, Type, handler, role, flags, help, ...)                                       \
    case COMMAND_##name: {                                                                         \
        typedef Type##Command Self __attribute__((unused));                                        \
        static const Parameter list[] = {__VA_ARGS__{0}};                                          \
        static const CommandInfo info = {#name, handler,           role, flags, help,              \
                                         list,  COUNT_OF(list) - 1};                               \
        return &info;                                                                              \
    }

const CommandInfo *command_info(CommandKind kind)
{
    switch (kind) {
#include "protocol/commands.def"
    default:
        abort();
    }
}

CommandKind command_find(const char *name)
{
    CommandKind kind = 0;
    while (kind < COMMAND_KINDS && strcmp(name, command_info(kind)->name) != 0)
        kind++;
    return kind;
}

const Parameter *command_parameter(CommandKind kind, const char *key)
{
    FOR_EACH (parameter, command_info(kind)) {
        if (strcmp(key, parameter->name) == 0)
            return parameter;
    }
    return NULL;
}

bool command_has(const Command *command, unsigned flags)
{
    return command_info(command->kind)->flags & flags;
}

Handler command_handler(const Command *command)
{
    return command_info(command->kind)->handler;
}

void *command_value(const Command *command, const Parameter *parameter)
{
    return (char *)&command->as + parameter->offset;
}

void *command_argument(const Command *command, ParameterUse use, Subject subject)
{
    FOR_EACH (parameter, command_info(command->kind)) {
        if (parameter->use == use && parameter->subject == subject)
            return command_value(command, parameter);
    }
    return NULL;
}

static bool is_on_map(Point point)
{
    return fabs(point.x) <= MAP_LIMIT_M && fabs(point.y) <= MAP_LIMIT_M;
}

static bool parse_point(char *text, Point *point, Error *error)
{
    char *y = strchr(text, ',');
    if (!y)
        return error_set(error, "'%.40s' is not a point such as 120,-35.5", text);
    *y++ = '\0';
    if (!text_to_real(text_trim(text), &point->x) || !text_to_real(text_trim(y), &point->y))
        return error_set(error, "'%.20s,%.20s' is not a point such as 120,-35.5", text, y);
    if (!is_on_map(*point))
        return error_set(error, "%g,%g is beyond the map's limit of %.0f m", point->x, point->y,
                         MAP_LIMIT_M);
    /* Whole centimetres survive the command log exactly. */
    *point = (Point){round(point->x * 100) / 100 + 0.0, round(point->y * 100) / 100 + 0.0};
    return true;
}

static bool parse_points(const Parameter *parameter, char *text, size_t *count, Error *error)
{
    Point *points = (Point *)(count + 1);
    for (char *piece; (piece = strsep(&text, ";"));) {
        piece = text_trim(piece);
        if (!*piece)
            continue;
        if ((int64_t)*count == parameter->max)
            return error_set(error, "too many points; the limit is %" PRId64, parameter->max);
        if (!parse_point(piece, &points[(*count)++], error))
            return false;
    }
    if ((int64_t)*count < parameter->min)
        return error_set(error, "needs at least %" PRId64 " point%s, as in \"%s\"", parameter->min,
                         parameter->min == 1 ? "" : "s",
                         parameter->min == 1 ? "120,-35" : "0,0;120,-35");
    return true;
}

static bool parse_text(const Parameter *parameter, const char *text, char *field, Error *error)
{
    long length = text_length(text, strlen(text));
    if (length < 0)
        return error_set(error, "is not UTF-8 text");
    if (length < parameter->min)
        return error_set(error, "is empty");
    if (length > parameter->max)
        return error_set(error, "has %ld characters; the limit is %" PRId64, length,
                         parameter->max);
    memcpy(field, text, strlen(text) + 1);
    return true;
}

static bool parse_real(const Parameter *parameter, const char *text, double *value, Error *error)
{
    if (!text_to_real(text, value) || *value < (double)parameter->min ||
        *value > (double)parameter->max)
        return error_set(error, "'%.40s' is not a number from %" PRId64 " to %" PRId64, text,
                         parameter->min, parameter->max);
    *value += 0.0; /* The save has no -0. */
    return true;
}

static bool parse_value(const Parameter *parameter, char *text, void *field, Error *error)
{
    switch (parameter->type) {
    case PARAMETER_INT: {
        int64_t *value = field;
        if (text_to_int(text, value) && *value >= parameter->min && *value <= parameter->max)
            return true;
        return error_set(error, "'%.40s' is not a whole number from %" PRId64 " to %" PRId64, text,
                         parameter->min, parameter->max);
    }
    case PARAMETER_REAL:
        return parse_real(parameter, text, field, error);
    case PARAMETER_BOOL:
        return text_to_bool(text, field) || error_set(error, "'%.40s' is not yes or no", text);
    case PARAMETER_CHOICE:
        return enum_parse(parameter->choices, text, field, error);
    case PARAMETER_TEXT:
        return parse_text(parameter, text, field, error);
    case PARAMETER_POINTS:
        return parse_points(parameter, text, field, error);
    }
    abort();
}

static bool refuse_name(const char *name, Error *error)
{
    Nearest nearest = {.word = name};
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++)
        nearest_offer(&nearest, command_info(kind)->name);
    return error_set(error, "there is no command '%.40s'; did you mean '%s'?", name, nearest.best);
}

static bool refuse_key(const CommandInfo *info, const char *key, Error *error)
{
    Nearest nearest = {.word = key};
    FOR_EACH (parameter, info)
        nearest_offer(&nearest, parameter->name);
    if (!nearest.best)
        return error_set(error, "%s takes no arguments", info->name);
    return error_set(error, "%s has no argument '%.40s'; did you mean '%s'?", info->name, key,
                     nearest.best);
}

static bool parse_argument(Command *command, const Parameter *parameter, Arguments arguments,
                           Error *error)
{
    const char *given = NULL;
    FOR_EACH (argument, &arguments) {
        if (strcmp(argument->key, parameter->name) != 0)
            continue;
        if (given)
            return error_set(error, "is given twice");
        given = argument->value;
    }
    if (!given && !parameter->fallback)
        return error_set(error, "is missing. %s", parameter->help);

    char *text = text_format("%s", given ? given : parameter->fallback);
    bool ok = parse_value(parameter, text_trim(text), command_value(command, parameter), error);
    free(text);
    return ok;
}

bool command_parse(Command *command, const char *name, Arguments arguments, Error *error)
{
    memset(command, 0, sizeof *command);
    CommandKind kind = command_find(name);
    if (kind == COMMAND_KINDS)
        return refuse_name(name, error);
    command->kind = kind;
    const CommandInfo *info = command_info(command->kind);
    FOR_EACH (argument, &arguments) {
        if (!command_parameter(kind, argument->key))
            return refuse_key(info, argument->key, error);
    }
    FOR_EACH (parameter, info) {
        if (!parse_argument(command, parameter, arguments, error))
            return error_context(error, "%s %s", info->name, parameter->name);
    }
    return true;
}

void *command_init(Command *command, CommandKind kind)
{
    memset(command, 0, sizeof *command);
    command->kind = kind;
    FOR_EACH (parameter, command_info(kind)) {
        if (parameter->fallback && !parse_argument(command, parameter, (Arguments){0}, &(Error){0}))
            abort();
    }
    return &command->as;
}

bool command_within_limits(const Command *command)
{
    bool ok = true;
    FOR_EACH (parameter, command_info(command->kind)) {
        if (parameter->type == PARAMETER_INT) {
            const int64_t *number = command_value(command, parameter);
            ok &= *number >= parameter->min && *number <= parameter->max;
        } else if (parameter->type == PARAMETER_POINTS) {
            const size_t *count = command_value(command, parameter);
            for (size_t i = 0; i < *count; i++)
                ok &= is_on_map(((const Point *)(count + 1))[i]);
        }
    }
    return ok;
}

bool arguments_split(Arguments *arguments, Argument *storage, char **words, size_t count,
                     Error *error)
{
    if (count > COMMAND_MAX_ARGUMENTS)
        return error_set(error, "too many arguments; the limit is %d", COMMAND_MAX_ARGUMENTS);
    for (size_t i = 0; i < count; i++) {
        char *equals = strchr(words[i], '=');
        if (!equals)
            return error_set(error, "'%.60s' is not KEY=VALUE; quote a value that has spaces",
                             words[i]);
        *equals = '\0';
        storage[i] = (Argument){words[i], equals + 1};
    }
    *arguments = (Arguments){storage, count};
    return true;
}

void command_usage(Text *text, CommandKind kind)
{
    const CommandInfo *info = command_info(kind);
    text_append(text, "%s", info->name);
    FOR_EACH (parameter, info) {
        bool number = parameter->type == PARAMETER_INT || parameter->type == PARAMETER_REAL;
        const char *hint = number                                ? "N"
                           : parameter->type == PARAMETER_TEXT   ? "TEXT"
                           : parameter->type == PARAMETER_CHOICE ? "NAME"
                           : parameter->max == 1                 ? "X,Y"
                                                                 : "\"X,Y;X,Y\"";
        if (parameter->fallback)
            text_append(text, " [%s=%s]", parameter->name,
                        *parameter->fallback ? parameter->fallback : hint);
        else
            text_append(text, " %s=%s", parameter->name, hint);
    }
}

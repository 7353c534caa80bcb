/* protocol/commands.h
 *
 * The commands of commands.def as C values, and the one way from a player's KEY=VALUE text to
 * such a value. A parsed Command is within its declared limits and points at nothing.
 */
#pragma once
#include "common/point.h"
#include "common/text.h"
#include "schema/enums.h"

enum {
    SPEED_DEFAULT_TICKS_PER_S = 10,
    SPEED_MAX_TICKS_PER_S = 100000,
    COMMAND_MAX_ARGUMENTS = 32,
    PLAYER_NAME_MAX_LENGTH = 32,
    PLAYER_NAME_SIZE = PLAYER_NAME_MAX_LENGTH * 4 + 1,
};

#define INT(name, ...) int64_t name;
#define REAL(name, ...) double name;
#define BOOL(name, ...) bool name;
#define CHOICE(name, ...) int name;
#define TEXT(name, fallback, min, max, help) char name[(max)*4 + 1];
#define POINTS(name, min, max, help)                                                               \
    struct {                                                                                       \
        size_t count;                                                                              \
        Point items[max];                                                                          \
    } name;
#define COMMAND(name, Type, role, help, ...)                                                       \
    typedef struct {                                                                               \
        char none; /* C has no empty structs. */                                                   \
        __VA_ARGS__                                                                                \
    } Type##Command;
#include "protocol/commands.def"
#undef COMMAND
#undef POINTS
#undef TEXT
#undef CHOICE
#undef BOOL
#undef REAL
#undef INT

typedef enum {
#define COMMAND(name, ...) COMMAND_##name,
#include "protocol/commands.def"
#undef COMMAND
    COMMAND_KINDS
} CommandKind;

typedef struct {
    CommandKind kind;
    union {
#define COMMAND(name, Type, ...) Type##Command name;
#include "protocol/commands.def"
#undef COMMAND
    } as;
} Command;

typedef enum {
    PARAMETER_INT,
    PARAMETER_REAL,
    PARAMETER_BOOL,
    PARAMETER_CHOICE,
    PARAMETER_TEXT,
    PARAMETER_POINTS,
} ParameterType;

typedef struct {
    const char *name;
    ParameterType type;
    size_t offset;
    const char *fallback; /* NULL if the argument is required. */
    int64_t min, max;
    const EnumInfo *choices;
    const char *help;
} Parameter;

typedef struct {
    const char *name;
    Role role;
    const char *help;
    const Parameter *items;
    size_t count;
} CommandInfo;

typedef struct {
    const char *key, *value;
} Argument;

typedef struct {
    const Argument *items;
    size_t count;
} Arguments;

const CommandInfo *command_info(CommandKind kind);
/* Whether its summary is a new link, which no log or public file may hold. */
bool command_makes_link(const Command *command);
bool command_parse(Command *command, const char *name, Arguments arguments, Error *error);
/* Cuts each of the words at its "=" in place. `storage` holds COMMAND_MAX_ARGUMENTS. */
bool arguments_split(Arguments *arguments, Argument *storage, char **words, size_t count,
                     Error *error);
/* Appends, say, "chat text=TEXT". */
void command_usage(Text *text, CommandKind kind);

/* Every argument as a JSON object, exact enough to give the same Command again. The caller frees
 * the text. */
char *command_to_json(const Command *command);
bool command_from_json(Command *command, const char *name, const char *json, Error *error);

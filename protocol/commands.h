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
#define TEXT(name, fallback, min, max, ...) char name[(max)*4 + 1];
#define POINTS(name, min, max, ...)                                                                \
    struct {                                                                                       \
        size_t count;                                                                              \
        Point items[max];                                                                          \
    } name;
#define COMMAND(name, Type, handler, role, flags, help, ...)                                       \
    typedef struct {                                                                               \
        char none; /* C has no empty structs. */                                                   \
        __VA_ARGS__                                                                                \
    } Type##Command;
#include "protocol/commands.def"
#undef POINTS
#undef TEXT
#undef CHOICE
#undef BOOL
#undef REAL
#undef INT

typedef enum {
#define COMMAND(name, ...) COMMAND_##name,
#include "protocol/commands.def"
    COMMAND_KINDS
} CommandKind;

typedef struct {
    CommandKind kind;
    union {
#define COMMAND(name, Type, ...) Type##Command name;
#include "protocol/commands.def"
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

/* What an argument means to code other than its command's own. */
typedef enum {
    USE_NONE,
    /* Where a deed acts, and so whose district it falls in. The first of them must be at home. */
    USE_PLACE,     /* A point, or the id of a district, link, node, building, station or line. */
    USE_COURSE,    /* Points, and all the way between them. Any part may be the one at home. */
    USE_STOPS,     /* Points, of which only the first must be allowed. */
    USE_STROKE,    /* Likewise, of a brush, */
    USE_RADIUS,    /* which is this wide. */
    USE_WHOLE_RUN, /* Whether the link stands for all those between its junctions. */
    /* The other ways to select links; see sim/roads/selection.h. */
    USE_AT,
    USE_STREET,
    USE_NEAR,
    USE_BETWEEN,
    USE_AREA,
    USE_CLASSES,

    USE_ID,            /* An id that has no bearing on who may give the command. */
    USE_SETTING,       /* Which of a place's settings. */
    USE_USERS,         /* Likewise, as a list of road users. */
    USE_STYLE,         /* The name of a road style. */
    USE_PLAYER,        /* The name of a player. */
    USE_ACTIVE_PLAYER, /* Of one who has joined and is not banned. */
    USE_PAYER,         /* Whether a deed is their district's or their firm's. */
} ParameterUse;

typedef struct {
    const char *name;
    ParameterType type;
    size_t offset;
    const char *fallback; /* NULL if the argument is required. */
    int64_t min, max;
    const char *help;
    ParameterUse use;
    Subject subject; /* What it is the id of, if anything. */
    const EnumInfo *choices;
} Parameter;

static inline bool parameter_is_place(const Parameter *parameter)
{
    return parameter->use >= USE_PLACE && parameter->use <= USE_STROKE;
}

/* Which part of the server carries a command out. */
typedef enum {
    HANDLER_TOWN,
    HANDLER_QUESTION,
    HANDLER_LAB,
    HANDLER_ACCESS,
    HANDLER_SKETCH,
} Handler;

typedef enum {
    /* It falls in the district where its arguments place it, is for that district's stewards, is
     * recorded in `deed`, and can be part of a sketch. The next group is only for deeds. */
    CMD_DEED = 1 << 0,

    CMD_PRICED = 1 << 1,     /* Its check gives a cost, which the district pays. */
    CMD_DEMOLITION = 1 << 2, /* It counts towards a steward's daily allowance, */
    CMD_EVICTS = 1 << 3,     /* even once undone, as those who were put out have lost hours. */
    /* What undo watches. Without one of the first two, the deed cannot be taken back. */
    CMD_UNDO_ROADS = 1 << 4, /* Roads and bus lines. Doors and plots are fitted to the change. */
    CMD_UNDO_TOWN = 1 << 5,  /* Land, closures, and the districts' money and settings. */
    CMD_UNDO_OCCUPIERS = 1 << 6, /* Also its building's company, school and residents. */
    CMD_SETTING = 1 << 7,        /* In a sketch, it replaces an earlier one for the same setting. */
    CMD_TAKES_LAND = 1 << 8,     /* Given again, it would be refused for being in its own way. */

    CMD_READ_ONLY = 1 << 9,   /* It changes nothing, and is limited as questions are. */
    CMD_SPEECH = 1 << 10,     /* It is limited as chat is, and refused to the muted. */
    CMD_CLOCK = 1 << 11,      /* It changes how fast the town runs, and not the town. */
    CMD_SAVES = 1 << 12,      /* It only asks for a snapshot, and is answered after that. */
    CMD_MAKES_LINK = 1 << 13, /* Its summary is a link, which no log or public file may hold. */
    CMD_RELAYED = 1 << 14,    /* It counts towards the Redis relay's quota. */
    CMD_RENEWS_REMEDIES = 1 << 15, /* It may change the remedy of any petition in the town. */
    CMD_REPEATABLE = 1 << 16,      /* A player may well mean it twice in a row. */
} CommandFlag;

typedef struct {
    const char *name;
    Handler handler;
    Role role;
    unsigned flags;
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
/* COMMAND_KINDS if there is none of that name. */
CommandKind command_find(const char *name);
/* NULL if it has no such argument. */
const Parameter *command_parameter(CommandKind kind, const char *key);
/* Whether it has any of the flags. */
bool command_has(const Command *command, unsigned flags);
Handler command_handler(const Command *command);
/* The value of one of its arguments. */
void *command_value(const Command *command, const Parameter *parameter);
/* That of its first argument with this use and subject, or NULL. */
void *command_argument(const Command *command, ParameterUse use, Subject subject);

bool command_parse(Command *command, const char *name, Arguments arguments, Error *error);
/* For a command that code gives: sets the defaults, and returns its arguments to be filled in. */
void *command_init(Command *command, CommandKind kind);
#define COMMAND_INIT(command, name)                                                                \
    ((__typeof__((command)->as.name) *)command_init(command, COMMAND_##name))
/* Whether its whole numbers and points are in range, which parsing would have seen to. */
bool command_within_limits(const Command *command);
/* Cuts each of the words at its "=" in place. `storage` holds COMMAND_MAX_ARGUMENTS. */
bool arguments_split(Arguments *arguments, Argument *storage, char **words, size_t count,
                     Error *error);
/* Appends, say, "chat text=TEXT". */
void command_usage(Text *text, CommandKind kind);

/* Every argument as a JSON object, exact enough to give the same Command again. The caller frees
 * the text. */
char *command_to_json(const Command *command);
bool command_from_json(Command *command, const char *name, const char *json, Error *error);

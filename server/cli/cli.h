/* server/cli/cli.h
 *
 * What the subcommands share: options, output, progress and signals. Results go to standard
 * output; errors and progress go to standard error.
 */
#pragma once
#include "base/progress.h"
#include "common/help.h"
#include "common/text.h"
#include "world/world.h"
#include <jansson.h>

typedef enum {
    EXIT_DONE,
    EXIT_REFUSED,
    EXIT_USAGE,
} ExitStatus;

typedef enum {
    OPTION_FLAG,  /* bool */
    OPTION_TEXT,  /* const char * */
    OPTION_TEXTS, /* Strings; it may be repeated */
    OPTION_INT,   /* int64_t */
} OptionType;

/* A list of these ends with a NULL name. */
typedef struct {
    const char *name, *placeholder, *help;
    OptionType type;
    void *value;
    int64_t min, max;
} Option;

typedef struct Subcommand Subcommand;

/* One run of the program. It owns every text that parsing hands out. */
typedef struct {
    const Subcommand *subcommand;
    int argc;
    const char **argv;
    Strings operands, texts;
    bool json;
    ExitStatus status; /* What to exit with when cli_parse says not to go on. */
} Call;

/* With the options that `run` gives to cli_parse, this is all of its --help, its man page and its
 * completion. So `run` must parse before it does anything else. */
struct Subcommand {
    const char *name, *operands, *summary;
    const char *details; /* May be NULL. */
    const Example *examples;
    size_t min_operands, max_operands;
    ExitStatus (*run)(Call *call);
    void (*add_lists)(Help *help); /* May be NULL. */
};

#define SUBCOMMAND(name) extern const Subcommand name##_subcommand;
#include "cli/subcommands.def"
#undef SUBCOMMAND

/* Adds --json and --help. False after help or wrong usage. */
bool cli_parse(Call *call, const Option *options);
/* Borrows the text, which is NULL for a flag that is only named. */
bool cli_set_option(const Option *option, char *text, Error *error);
void cli_free(Call *call);
/* Lists the scenarios that come with Borough, for a place in the usage. */
void cli_add_scenarios(Help *help, const char *place);
/* Those that this process may use. */
int cli_cores(void);
/* --threads, with its default already in `threads`. */
Option cli_threads_option(int64_t *threads);

ExitStatus cli_misuse(const Call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
ExitStatus cli_fail(const Error *error);
/* Prints the object if --json was given, and otherwise the text. Frees the object. */
void cli_print(const Call *call, json_t *object, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Prints the world's tick, day, population and hash: with `more`, which it frees and which may be
 * NULL, or under `what`. */
void cli_print_state(const Call *call, const World *world, json_t *more, const char *what);

/* For --json: prints `ok` and `error` as well. */
ExitStatus cli_refuse(const Call *call, const Error *error);

/* Shows work that takes over half a second: as a bar on a terminal, or else as a line now and
 * then. */
Progress *cli_progress(void);

/* Blocks SIGINT, SIGTERM and SIGHUP in this thread and those that it goes on to start. Returns a
 * descriptor that is readable once one of them has come. */
int cli_catch_signals(void);
bool cli_signalled(int signals);

/* client/terminal/options.h
 *
 * The command line. A failure to read it is wrong usage, and its message never repeats a token.
 */
#pragma once
#include "protocol/commands.h"

typedef enum {
    ACTION_PLAY,
    ACTION_SEND,
    ACTION_WATCH,
    ACTION_HELP,
    ACTION_VERSION,
} Action;

typedef struct {
    Action action; /* Set even after a failure. */
    const char *link;
    char *name;
    char *authorities; /* NULL unless given. */
    double seconds;    /* INFINITY unless given. */
    bool preview, json;
    const char *command;
    Arguments arguments;

    Argument argument_storage[COMMAND_MAX_ARGUMENTS];
    VEC(char *) words;
} Options;

/* Free the options whether or not this succeeds. */
bool options_parse(Options *options, int argc, const char **argv, Error *error);
void options_free(Options *options);
void options_print_help(const Options *options);

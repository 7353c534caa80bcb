/* protocol/command_line.h
 *
 * Commands as people write them, such as `build_road points="0,0;90,0" name=Mill Lane`. The grammar
 * is in docs/protocol.md, and tests/command_lines.json holds this and the web client to it.
 */
#pragma once
#include "protocol/commands.h"

/* A line's name and arguments, not yet compared with any declaration. */
typedef struct {
    const char *name;
    Arguments arguments; /* Points into the CommandLine, so do not copy one. */
    Argument storage[COMMAND_MAX_ARGUMENTS];
    Text words;
} CommandLine;

/* Free the line whether or not this succeeds. */
bool command_line_split(CommandLine *line, const char *text, Error *error);
void command_line_free(CommandLine *line);
bool command_from_line(Command *command, const char *text, Error *error);

/* Cuts the next line from a list with line breaks or unquoted | between; NULL at its end. */
char *command_list_next(char **rest);

/* Appends ` key="value"`, which reads back as that value whatever it holds. */
void command_line_append(Text *text, const char *key, const char *value);
/* Points get this many decimals; 2 loses nothing. The caller frees the line. */
char *command_to_line(const Command *command, int decimals, bool with_defaults);

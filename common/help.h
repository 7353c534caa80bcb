/* common/help.h
 *
 * A page of help, printed as text for a person or as JSON. The build makes the man pages and the
 * shell's completion from the JSON, so all three say the same. Every text is copied.
 */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* A list of these ends with a NULL command. */
typedef struct {
    const char *purpose, *command;
} Example;

#define EXAMPLES(...) ((const Example[]){__VA_ARGS__, {0}})

typedef struct Help Help;

/* `subcommand` is NULL on the program's own page. `usage` is what follows the program's name,
 * without the options. `details`, a paragraph, and `examples` may be NULL. */
Help *help_new(const char *program, const char *subcommand, const char *usage, const char *summary,
               const char *details, const Example *examples);
/* `placeholder` is NULL for a flag. The shell offers files for FILE, CSV, DIR and SAVE. */
void help_add_option(Help *help, const char *name, const char *placeholder, const char *text);

/* Starts a list of what can be typed for `place`: an option, as "--layer", or a word of the usage.
 * The entries for SUBCOMMAND each have a page of their own. */
void help_add_list(Help *help, const char *heading, const char *place);
/* Adds to the latest list. The term's first word is the entry's name. */
void help_add_entry(Help *help, const char *term, const char *text);
/* Adds a KEY=VALUE to the latest entry. `choices` may be NULL. */
void help_add_argument(Help *help, const char *key, const char *text, const char *const *choices,
                       size_t count);

/* Both free the page. Text leaves out the entries' arguments, unless `topic`, which may be NULL,
 * names an entry that has some: then it is about that entry alone. */
void help_print(Help *help, FILE *out, const char *topic);
void help_print_json(Help *help, FILE *out);

#include "client/terminal/options.h"
#include <math.h>
#include <popt.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    OPTION_NAME = 1,
    OPTION_SECONDS,
    OPTION_PREVIEW,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION,
};

static const struct poptOption table[] = {
    {"name", 0, POPT_ARG_STRING, NULL, OPTION_NAME, "Who you are; by default your login name.",
     "NAME"},
    {"preview", 0, POPT_ARG_NONE, NULL, OPTION_PREVIEW, "With send: only check the command.", ""},
    {"seconds", 0, POPT_ARG_STRING, NULL, OPTION_SECONDS, "With watch: stop after this long.", "N"},
    {"json", 0, POPT_ARG_NONE, NULL, OPTION_JSON, "Ignored: send and watch always print JSON.", ""},
    {"help", 'h', POPT_ARG_NONE, NULL, OPTION_HELP, "Show this text.", ""},
    {"version", 0, POPT_ARG_NONE, NULL, OPTION_VERSION, "Show the version.", ""},
    POPT_TABLEEND,
};

void options_print_help(void)
{
    puts("Usage: borough-client LINK [--name NAME]\n"
         "       borough-client LINK [--name NAME] send [--preview] COMMAND [KEY=VALUE]...\n"
         "       borough-client LINK [--name NAME] watch [--seconds N]\n\n"
         "Joins the town behind a link that `borough serve` printed, and plays full screen;\n"
         "press ? there for the keys. `send` gives one command and prints its result as JSON.\n"
         "`watch` views the whole town and prints a line of JSON for each frame.\n\n"
         "Options:");
    for (const struct poptOption *option = table; option->longName; option++)
        printf("  --%s %-*s %s\n", option->longName, 12 - (int)strlen(option->longName),
               option->argDescrip, option->descrip);

    puts("\nCommands:");
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        const CommandInfo *info = command_info(kind);
        Text usage = {0};
        command_usage(&usage, kind);
        printf("  %s\n      %s%s\n", usage.items, info->help,
               info->role == ROLE_HOST ? " Host only." : "");
        vec_free(&usage);
        FOR_EACH (parameter, info) {
            printf("      %s: %s\n", parameter->name, parameter->help);
            for (int i = 0; parameter->choices && i < parameter->choices->count; i++)
                printf("%s%s%s", i ? ", " : "          ", parameter->choices->values[i],
                       i + 1 == parameter->choices->count ? "\n" : "");
        }
    }
    puts("\nExit status: 0 done, 1 refused or failed, 2 wrong usage.");
}

/* How much of a word is safe to repeat: a misplaced link has its token after these marks. */
static int safe_length(const char *word)
{
    return (int)strcspn(word, "#=");
}

static const char *login_name(void)
{
    const char *name = getenv("LOGNAME");
    if (name && *name)
        return name;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_name : "player";
}

static bool take_option(Options *options, int option, const char *value, Error *error)
{
    switch (option) {
    case OPTION_NAME:
        free(options->name);
        options->name = text_format("%s", value);
        return text_length(value, strlen(value)) >= 0 || error_set(error, "the name is not UTF-8");
    case OPTION_SECONDS:
        return (text_to_real(value, &options->seconds) && options->seconds > 0) ||
               error_set(error, "--seconds needs a number above 0");
    case OPTION_PREVIEW:
        options->preview = true;
        return true;
    case OPTION_HELP:
    case OPTION_VERSION:
        options->action = option == OPTION_HELP ? ACTION_HELP : ACTION_VERSION;
        return true;
    default:
        return true;
    }
}

/* Reads on after a mistake, so that a misused `send` is known as one and can answer in JSON. */
static bool read_arguments(Options *options, int argc, const char **argv, Error *error)
{
    /* With this set, popt would take no options after the link. */
    unsetenv("POSIXLY_CORRECT");
    poptContext context = poptGetContext(NULL, argc, argv, table, POPT_CONTEXT_ARG_OPTS);
    bool ok = true;
    for (int option; (option = poptGetNextOpt(context)) != -1;) {
        char *value = poptGetOptArg(context);
        if (option == 0) {
            vec_push(&options->words, text_format("%s", value));
        } else if (ok && option > 0) {
            ok = take_option(options, option, value, error);
        } else if (ok) {
            const char *bad = poptBadOption(context, POPT_BADOPTION_NOALIAS);
            ok = error_set(error, "%.*s: %s", safe_length(bad), bad, poptStrerror(option));
        }
        free(value);
    }
    poptFreeContext(context);
    return ok;
}

static bool check_words(Options *options, Error *error)
{
    char **words = options->words.items;
    size_t count = options->words.count;
    if (count == 0 || !strstr(words[0], "://"))
        return error_set(error, "start with the link that `borough serve` printed, "
                                "http://ADDR:PORT/#token=...");
    options->link = words[0];
    if (count > 1 && options->action == ACTION_PLAY)
        return error_set(error, "'%.*s' is neither send nor watch", safe_length(words[1]),
                         words[1]);
    if (options->preview && options->action != ACTION_SEND)
        return error_set(error, "--preview goes with send");
    if (isfinite(options->seconds) && options->action != ACTION_WATCH)
        return error_set(error, "--seconds goes with watch");
    if (options->action != ACTION_SEND)
        return count <= 2 || error_set(error, "watch takes no arguments");
    if (count < 3 || words[2][safe_length(words[2])])
        return error_set(error, "send needs a command, as in: send chat text=hello");
    options->command = words[2];
    return arguments_split(&options->arguments, options->argument_storage, words + 3, count - 3,
                           error);
}

bool options_parse(Options *options, int argc, const char **argv, Error *error)
{
    *options = (Options){.seconds = INFINITY, .name = text_format("%s", login_name())};
    bool ok = read_arguments(options, argc, argv, error);
    if (options->action != ACTION_PLAY)
        return ok;
    const char *action = options->words.count > 1 ? options->words.items[1] : "";
    if (strcmp(action, "send") == 0)
        options->action = ACTION_SEND;
    else if (strcmp(action, "watch") == 0)
        options->action = ACTION_WATCH;
    return ok && check_words(options, error);
}

void options_free(Options *options)
{
    FOR_EACH (word, &options->words)
        free(*word);
    vec_free(&options->words);
    free(options->name);
}

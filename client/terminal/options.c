#include "client/terminal/options.h"
#include "client/terminal/usage.h"
#include <math.h>
#include <popt.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    OPTION_NAME = 1,
    OPTION_CA,
    OPTION_SECONDS,
    OPTION_PREVIEW,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION,
};

static const struct poptOption table[] = {
    {"name", 0, POPT_ARG_STRING, NULL, OPTION_NAME, "who you are (default: your login name)",
     "NAME"},
    {"ca", 0, POPT_ARG_STRING, NULL, OPTION_CA, "trust only this PEM file's certificates for https",
     "FILE"},
    {"preview", 0, POPT_ARG_NONE, NULL, OPTION_PREVIEW, "only check the command", ""},
    {"seconds", 0, POPT_ARG_STRING, NULL, OPTION_SECONDS, "stop after this long", "N"},
    {"json", 0, POPT_ARG_NONE, NULL, OPTION_JSON, "print --help as JSON; results always are", ""},
    {"help", 'h', POPT_ARG_NONE, NULL, OPTION_HELP, "show this help", ""},
    {"version", 0, POPT_ARG_NONE, NULL, OPTION_VERSION, "show the version", ""},
    POPT_TABLEEND,
};

static Action action_named(const Options *options, size_t at)
{
    const char *word = at < options->words.count ? options->words.items[at] : "";
    return strcmp(word, "send") == 0    ? ACTION_SEND
           : strcmp(word, "watch") == 0 ? ACTION_WATCH
                                        : ACTION_PLAY;
}

void options_print_help(const Options *options)
{
    /* Help needs no link before the subcommand. */
    size_t at = action_named(options, 0) == ACTION_PLAY ? 1 : 0;
    Action action = action_named(options, at);
    Help *help = usage_page(action);
    for (const struct poptOption *option = table; option->longName; option++) {
        if ((option->val != OPTION_PREVIEW || action == ACTION_SEND) &&
            (option->val != OPTION_SECONDS || action == ACTION_WATCH))
            help_add_option(help, option->longName,
                            option->argInfo == POPT_ARG_NONE ? NULL : option->argDescrip,
                            option->descrip);
    }
    if (options->json)
        help_print_json(help, stdout);
    else
        help_print(help, stdout,
                   at + 1 < options->words.count ? options->words.items[at + 1] : NULL);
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
    case OPTION_CA:
        free(options->authorities);
        options->authorities = text_format("%s", value);
        return true;
    case OPTION_SECONDS:
        return (text_to_real(value, &options->seconds) && options->seconds > 0) ||
               error_set(error, "--seconds needs a number above 0");
    case OPTION_PREVIEW:
        options->preview = true;
        return true;
    case OPTION_JSON:
        options->json = true;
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
    options->action = action_named(options, 1);
    return ok && check_words(options, error);
}

void options_free(Options *options)
{
    FOR_EACH (word, &options->words)
        free(*word);
    vec_free(&options->words);
    free(options->name);
    free(options->authorities);
}

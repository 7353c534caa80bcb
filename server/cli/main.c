#include "cli/cli.h"
#include "common/log.h"
#include "run/scenario/evaluator.h"
#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

static const Subcommand *const subcommands[] = {
#define SUBCOMMAND(name) &name##_subcommand,
#include "cli/subcommands.def"
#undef SUBCOMMAND
};

static Help *front_page(void)
{
    Help *help = help_new(
        "borough", NULL, "SUBCOMMAND [ARGUMENT]...",
        "Found, host and study towns for many players.",
        "A town is one SQLite file, its save. Players join a hosted town from a browser, or with "
        "`borough-client`. Results go to standard output, and errors and progress to standard "
        "error.",
        EXAMPLES({"Found a town, and host it.", "borough new town.db && borough serve town.db"},
                 {"Show a subcommand's options and examples.", "borough serve --help"}));
    help_add_list(help, "Subcommands", "SUBCOMMAND");
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        help_add_entry(help, subcommands[i]->name, subcommands[i]->summary);
    help_add_option(help, "help", NULL, "show this help");
    help_add_option(help, "version", NULL, "show the version");
    return help;
}

static ExitStatus dispatch(int argc, const char **argv)
{
    if (argc < 2) {
        help_print(front_page(), stderr, NULL);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        if (argc > 2 && *argv[2] != '-') {
            argv[1] = argv[2];
            argv[2] = "--help";
        } else if (argc > 2 && strcmp(argv[2], "--json") == 0) {
            help_print_json(front_page(), stdout);
            return EXIT_DONE;
        } else {
            help_print(front_page(), stdout, NULL);
            return EXIT_DONE;
        }
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("borough " BOROUGH_VERSION);
        return EXIT_DONE;
    }

    Nearest nearest = {.word = argv[1]};
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(argv[1], subcommands[i]->name) == 0) {
            Call call = {.subcommand = subcommands[i], .argc = argc - 1, .argv = argv + 1};
            ExitStatus status = subcommands[i]->run(&call);
            cli_free(&call);
            return status;
        }
        nearest_offer(&nearest, subcommands[i]->name);
    }
    log_line("there is no subcommand '%.40s'; did you mean '%s'?", argv[1], nearest.best);
    return EXIT_USAGE;
}

/* Or a save might be opened as standard error, and get the log written into it. */
static void fill_closed_streams(void)
{
    int file;
    do
        file = open("/dev/null", O_RDONLY);
    while (file >= 0 && file <= STDERR_FILENO);
    if (file >= 0)
        close(file);
}

int main(int argc, const char **argv)
{
    memory_map_large_blocks();
    fill_closed_streams();
    /* A closed pipe or a limit on file size is an error to report, not a reason to die unsaved. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (sodium_init() < 0) {
        log_line("there is no source of random numbers");
        return EXIT_REFUSED;
    }
    if (argc == 2 && strcmp(argv[1], EVALUATOR_ARGUMENT) == 0)
        return evaluator_main();
    return (int)dispatch(argc, argv);
}

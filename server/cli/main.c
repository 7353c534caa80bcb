#include "cli/cli.h"
#include "host/log.h"
#include <signal.h>
#include <sodium.h>
#include <string.h>

static const Subcommand *const subcommands[] = {
#define SUBCOMMAND(name) &name##_subcommand,
#include "cli/subcommands.def"
#undef SUBCOMMAND
};

static void print_usage(FILE *out)
{
    fputs("Borough, a city simulation for many players.\n\n"
          "Usage: borough COMMAND [ARGUMENT]... [OPTION]...\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(out, "  %-9s %s\n", subcommands[i]->name, subcommands[i]->summary);
    fputs("\nTo begin:  borough new town.db && borough serve town.db\n"
          "`borough COMMAND --help` lists a command's options.\n",
          out);
}

static ExitStatus dispatch(int argc, const char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_usage(stdout);
        return EXIT_DONE;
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
    log_line("there is no command '%.40s'; did you mean '%s'?", argv[1], nearest.best);
    return EXIT_USAGE;
}

int main(int argc, const char **argv)
{
    /* A closed pipe or a limit on file size is an error to report, not a reason to die unsaved. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (sodium_init() < 0) {
        log_line("there is no source of random numbers");
        return EXIT_REFUSED;
    }
    return (int)dispatch(argc, argv);
}

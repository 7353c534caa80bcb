#include "client/terminal/interrupt.h"
#include "client/terminal/options.h"
#include "client/terminal/send.h"
#include "client/terminal/ui/play.h"
#include "client/terminal/watch.h"
#include <stdio.h>

enum {
    EXIT_USAGE = 2
};

static bool run(const Options *options, Error *error)
{
    Link link;
    switch (options->action) {
    case ACTION_HELP:
        options_print_help(options);
        return true;
    case ACTION_VERSION:
        puts("borough-client " BOROUGH_VERSION);
        return true;
    case ACTION_PLAY:
        return link_parse(&link, options->link, options->authorities, error) &&
               play(&link, options->name, error);
    case ACTION_SEND:
        return link_parse(&link, options->link, options->authorities, error) &&
               send_command(&link, options, error);
    case ACTION_WATCH:
        return link_parse(&link, options->link, options->authorities, error) &&
               watch_town(&link, options, error);
    }
    abort();
}

int main(int argc, char **argv)
{
    interrupt_catch();
    Options options;
    Error error = {0};
    int status = EXIT_USAGE;
    bool parsed = options_parse(&options, argc, (const char **)argv, &error);
    for (int i = 1; i < argc; i++)
        link_conceal(argv[i]);
    if (parsed)
        status = run(&options, &error) ? EXIT_SUCCESS : EXIT_FAILURE;

    if (status != EXIT_SUCCESS) {
        if (options.action == ACTION_SEND)
            send_print_failure(&error);
        fprintf(stderr, "borough-client: %s\n", error.text);
    }
    if (status == EXIT_USAGE)
        fputs("Try 'borough-client --help'.\n", stderr);
    options_free(&options);
    return status;
}

#include "client/terminal/usage.h"
#include "protocol/commands_help.h"

#define PROGRAM "borough-client"
#define SEND_SUMMARY "Give one command, and print its result as JSON."
#define WATCH_SUMMARY "View the whole town, and print a line of JSON for each frame."

static Help *play_page(void)
{
    Help *help = help_new(
        PROGRAM, NULL, "LINK [SUBCOMMAND]", "Join a Borough town from a terminal.",
        "LINK is one that `borough serve` printed. Without a subcommand, the town fills the "
        "screen; press ? there for the keys. The key to your name in each town is kept under "
        "$XDG_STATE_HOME/borough. Each subcommand has a --help of its own.",
        EXAMPLES({"Play as Ann.", PROGRAM " 'http://127.0.0.1:4237/#token=...' --name Ann"},
                 {"List the commands that a script can give.", PROGRAM " send --help"}));
    help_add_list(help, "Subcommands", "SUBCOMMAND");
    help_add_entry(help, "send", SEND_SUMMARY);
    help_add_entry(help, "watch", WATCH_SUMMARY);
    return help;
}

static Help *send_page(void)
{
    Help *help = help_new(
        PROGRAM, "send", "LINK send COMMAND [KEY=VALUE]...", SEND_SUMMARY,
        "The result has `ok`, `error` and `summary`, and a refusal exits with 1. Coordinates are "
        "metres east and north of the town's centre.",
        EXAMPLES({"Say hello.", PROGRAM " \"$LINK\" --name Ann send chat text=Hello"},
                 {"Ask what a road would cost.",
                  PROGRAM " \"$LINK\" send --preview build_road points='0,0;120,40'"},
                 {"Explain a command's arguments.", PROGRAM " send build_road --help"}));
    help_add_commands(help);
    return help;
}

static Help *watch_page(void)
{
    return help_new(
        PROGRAM, "watch", "LINK watch", WATCH_SUMMARY,
        "Each line has the frame's `tick`, its size in `bytes`, and what the client then holds. "
        "A lost connection is opened again. It exits with 1 if it is turned away, or if its time "
        "ends while the server is away.",
        EXAMPLES({"Record ten seconds.", PROGRAM " \"$LINK\" watch --seconds 10 > frames.jsonl"}));
}

Help *usage_page(Action action)
{
    return action == ACTION_SEND    ? send_page()
           : action == ACTION_WATCH ? watch_page()
                                    : play_page();
}

#include "cli/cli.h"
#include "host/town.h"

static bool apply(const char *path, const Command *command, Outcome *outcome)
{
    if (command->kind == COMMAND_set_speed || command->kind == COMMAND_pause ||
        command->kind == COMMAND_resume)
        return error_set(&outcome->error, "a stopped town has no speed; use `serve --speed`");
    Town town;
    if (!town_open(&town, path, SAVE_WRITE, cli_progress(), &outcome->error))
        return false;
    bool ok =
        command_run(town.world, &(Controls){0}, (Player){HOST_NAME, ROLE_HOST}, command, outcome) &&
        town_save(&town, &outcome->error);
    town_close(&town);
    return ok;
}

static ExitStatus run(Call *call)
{
    if (!cli_parse(call, NULL))
        return call->status;
    char **words = call->operands.items;
    Argument storage[COMMAND_MAX_ARGUMENTS];
    Arguments arguments;
    Outcome outcome = {"", {""}};
    if (!arguments_split(&arguments, storage, words + 2, call->operands.count - 2, &outcome.error))
        return cli_misuse(call, "%s", outcome.error.text);

    Command command;
    bool ok = command_parse(&command, words[1], arguments, &outcome.error) &&
              apply(words[0], &command, &outcome);
    const char *summary = ok && *outcome.summary ? outcome.summary : NULL;
    cli_print(call,
              json_pack("{sb ss? ss?}", "ok", ok, "error", ok ? NULL : outcome.error.text,
                        "summary", summary),
              ok ? "Done%s%s.\n" : "%s%s", summary ? ": " : "", summary ? summary : "");
    return ok ? EXIT_DONE : cli_fail(&outcome.error);
}

static void list_commands(void)
{
    puts("\nCommands:");
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        Text usage = {0};
        command_usage(&usage, kind);
        printf("  %s\n      %s\n", usage.items, command_info(kind)->help);
        vec_free(&usage);
    }
}

const Subcommand apply_subcommand = {
    .name = "apply",
    .operands = "SAVE COMMAND [KEY=VALUE]...",
    .summary = "Carry out one command on a stopped town, as its host.",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .run = run,
    .more_help = list_commands,
};

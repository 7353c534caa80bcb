#include "cli/cli.h"
#include "command/command.h"
#include "common/secrecy.h"
#include "host/access/hosting.h"
#include "host/access/named_player.h"
#include "protocol/commands_help.h"
#include "view/questions.h"
#include <string.h>

static bool run_on_world(World *world, Controls *controls, const Command *command, Text *summary,
                         Error *error)
{
    if (command_handler(command) == HANDLER_QUESTION)
        return question_answer(world, command, summary, error);
    Outcome outcome;
    if (!command_run(world, controls, (Player){HOST_NAME, ROLE_HOST}, command, &outcome))
        return error_set(error, "%s", outcome.error.text);
    text_append(summary, "%s", outcome.summary);
    return true;
}

static bool run_with_access_list(AccessList *access, Command *command, Text *summary, Error *error)
{
    Hosting hosting = {access, .sender = HOST_NAME, .token = token_new(), .summary = summary};
    if (command_handler(command) == HANDLER_ACCESS)
        return hosting_run(&hosting, command, error);
    Controls controls = access_list_controls(access);
    if (!named_player_resolve(access, command, error) ||
        !run_on_world(access->town->world, &controls, command, summary, error))
        return false;
    access_list_keep_controls(access, &controls);
    return true;
}

static bool apply_to_town(Town *town, Command *command, Text *summary, Error *error)
{
    /* Opening the access list gives a town its id, which copies of one that was never hosted should
     * not share. */
    if (command_handler(command) != HANDLER_ACCESS && !command_has(command, CMD_CLOCK) &&
        !command_names_player(command))
        return run_on_world(town->world, &(Controls){0}, command, summary, error) &&
               (command_has(command, CMD_READ_ONLY) || town_save(town, error));
    AccessList access;
    bool ok = access_list_open(&access, town, error) &&
              run_with_access_list(&access, command, summary, error) &&
              (command_has(command, CMD_READ_ONLY) || access_list_save(&access, error));
    access_list_close(&access);
    return ok;
}

static bool apply(const char *path, Command *command, Text *summary, Error *error)
{
    Town town;
    if (command->kind == COMMAND_advance)
        return error_set(error, "advance is for a served town; `borough run` moves a stopped one");
    if ((command_has(command, CMD_MAKES_LINK) && !secrecy_guard_output(error)) ||
        !town_open(&town, path,
                   command_handler(command) == HANDLER_QUESTION ? SAVE_READ : SAVE_WRITE,
                   cli_progress(), error))
        return false;
    bool ok = apply_to_town(&town, command, summary, error);
    town_close(&town);
    return ok;
}

/* An answer may quote what players wrote, so only its own line breaks reach the terminal. */
static void print_lines(char *text)
{
    for (char *line; (line = strsep(&text, "\n")) && (text || *line);) {
        char *clean = text_cleaned(line);
        puts(clean);
        free(clean);
    }
}

static ExitStatus run(Call *call)
{
    if (!cli_parse(call, NULL))
        return call->status;
    char **words = call->operands.items;
    Argument storage[COMMAND_MAX_ARGUMENTS];
    Arguments arguments;
    Error error;
    if (!arguments_split(&arguments, storage, words + 2, call->operands.count - 2, &error))
        return cli_misuse(call, "%s", error.text);

    Command command;
    Text summary = {0};
    bool ok = command_parse(&command, words[1], arguments, &error) &&
              apply(words[0], &command, &summary, &error);
    bool told = ok && summary.count > 0;
    bool answers = ok && (command_handler(&command) == HANDLER_QUESTION ||
                          command_handler(&command) == HANDLER_ACCESS);
    cli_print(call,
              json_pack("{sb ss? ss?}", "ok", ok, "error", ok ? NULL : error.text, "summary",
                        told ? summary.items : NULL),
              "%s",
              !ok || answers ? ""
              : told         ? "Done: "
                             : "Done.\n");
    if (told && !call->json) {
        text_append(&summary, "%s", answers ? "" : ".");
        print_lines(summary.items);
    }
    vec_free(&summary);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand apply_subcommand = {
    .name = "apply",
    .operands = "SAVE COMMAND [KEY=VALUE]...",
    .summary = "Carry out one command on a stopped town, as its host.",
    .details = "Coordinates are metres east and north of the town's centre. While a town is "
               "served, use `borough-client LINK send` instead.",
    .examples = EXAMPLES(
        {"Start an outbreak.", "borough apply town.db start_outbreak disease=flu cases=20"},
        {"List the players.", "borough apply town.db players"},
        {"Explain a command's arguments.", "borough apply town.db build_road --help"}),
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .run = run,
    .add_lists = help_add_commands,
};

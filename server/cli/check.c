#include "world/check.h"
#include "cli/cli.h"
#include "run/town.h"

static void report(const Call *call, const Town *town)
{
    const char *restart = save_restart(town->save);
    Error what;
    error_set(&what, "The save is sound.%s%s%s", restart ? " It replays from a later point: " : "",
              restart ? restart : "", restart ? "." : "");
    cli_print_state(call, town->world, json_pack("{ss?}", "restart", restart), what.text);
}

static ExitStatus run(Call *call)
{
    if (!cli_parse(call, NULL))
        return call->status;
    Town town;
    Error error;
    if (!town_open(&town, call->operands.items[0], SAVE_READ, cli_progress(), &error))
        return cli_fail(&error);
    /* Loading has checked the snapshot, but not what the journal made of it. */
    bool ok = !town.unsaved || world_check(town.world, &error);
    if (ok)
        report(call, &town);
    town_close(&town);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand check_subcommand = {
    .name = "check",
    .operands = "SAVE",
    .summary = "Verify a stopped town, changing nothing.",
    .details = "It names the table, the row and the rule that is broken.",
    .examples = EXAMPLES({"Verify a save after editing it with sqlite3.", "borough check town.db"},
                         {"Print its tick and hash for a script.", "borough check town.db --json"}),
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};

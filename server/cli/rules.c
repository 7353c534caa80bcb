#include "cli/cli.h"

static ExitStatus run(Call *call)
{
    if (!cli_parse(call, NULL))
        return call->status;
    cli_print(call, json_pack("{ss}", "rules", default_rules), "%s", default_rules);
    return EXIT_DONE;
}

const Subcommand rules_subcommand = {
    .name = "rules",
    .operands = "",
    .summary = "Print the default rules, to edit and give to `new --rules`.",
    .examples =
        EXAMPLES({"Keep the rules in a file, to change them.", "borough rules > rules.ini"},
                 {"Found a town that runs by them.", "borough new town.db --rules rules.ini"}),
    .run = run,
};

#include "lab/time/what_if.h"
#include "cli/cli.h"
#include "run/town.h"
#include "sql/tabulate.h"

static ExitStatus run(Call *call)
{
    int64_t days = 3, seconds = 0, threads;
    const char *name = HOST_NAME;
    bool steward = false, check = false;
    const Option options[] = {
        {"days", "N", "how many midnights ahead (default: 3)", OPTION_INT, &days, 1, 100000},
        {"name", "NAME", "the player who would give the commands (default: host)", OPTION_TEXT,
         .value = &name},
        {"steward", NULL, "with a steward's rights, not the host's", .value = &steward},
        {"check", NULL, "only say what each command would do, or why it would be refused",
         .value = &check},
        {"seconds", "N", "give the days done by then (default: no limit)", OPTION_INT, &seconds, 1,
         1000000},
        cli_threads_option(&threads),
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    if (!*name)
        return cli_misuse(call, "--name is empty");
    Text lines = {0}, text = {0};
    for (size_t i = 1; i < call->operands.count; i++)
        text_append(&lines, "%s\n", call->operands.items[i]);
    Sketch sketch;
    WhatIf what_if = {&sketch,
                      {name, steward ? ROLE_STEWARD : ROLE_HOST},
                      days,
                      seconds ? (double)seconds : INFINITY,
                      (int)threads};

    TownCopy town = {0};
    Error error;
    json_t *table = NULL;
    if (sketch_parse(&sketch, lines.items, &error) &&
        town_copy(&town, call->operands.items[0], COPY_PRESENT, cli_progress(), &error))
        table = check ? sketch_review(&sketch, town.world, what_if.player)
                      : what_if_run(town.world, &what_if, cli_progress(), &error);
    bool ok = table != NULL;
    if (ok) {
        json_object_set_new(table, "ok", json_true());
        if (check)
            tabulate_text(&text, table, SIZE_MAX);
        else
            tabulate_what_if(&text, table);
        cli_print(call, table, "%s", text.items);
    }
    town_copy_free(&town);
    vec_free(&sketch);
    vec_free(&lines);
    vec_free(&text);
    return ok ? EXIT_DONE : cli_refuse(call, &error);
}

const Subcommand what_if_subcommand = {
    .name = "what-if",
    .operands = "SAVE \"COMMAND KEY=VALUE...\"...",
    .summary = "See what some commands would change over the next days, changing nothing.",
    .details = "It runs two copies of the town, one with the commands and one without. `borough "
               "apply --help` lists the commands.",
    .examples = EXAMPLES({"Try a lower tax for two days.",
                          "borough what-if town.db 'set_tax district=1 percent=10' --days 2"}),
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .run = run,
};

#include "store/backup.h"
#include "cli/cli.h"
#include "run/town.h"
#include "store/upgrade.h"
#include "world/check.h"

static void report(const Call *call, const Town *town)
{
    bool live = save_is_live(town->save);
    char *what = text_format("The backup is written and verified.%s",
                             live ? " The town is in use, so it holds the last snapshot." : "");
    cli_print_state(call, town->world, json_pack("{sb}", "live", live), what);
    free(what);
}

static ExitStatus run(Call *call)
{
    if (!cli_parse(call, NULL))
        return call->status;
    const char *path = call->operands.items[0], *out = call->operands.items[1];
    Town town;
    Error error;
    if (!save_can_create(out, &error) || !town_open(&town, path, SAVE_COPY, cli_progress(), &error))
        return cli_fail(&error);
    const World *recovered = town.unsaved || save_is_outdated(town.save) ? town.world : NULL;
    bool ok = (!recovered || world_check(recovered, &error)) &&
              backup_write(town.save, recovered, out, NULL, &error);
    if (ok)
        report(call, &town);
    town_close(&town);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand backup_subcommand = {
    .name = "backup",
    .operands = "SAVE OUT",
    .summary = "Copy a town, served or stopped, into one verified file.",
    .details = "The copy is a save with all the history, players and links, so only its owner can "
               "read it. Of a served town it holds the last snapshot; the `save` command makes one "
               "now. To restore it, stop the server and copy it over the save.",
    .examples = EXAMPLES({"Keep today's town.", "borough backup town.db monday.db"}),
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};

#include "cli/paired_options.h"
#include "lab/report/html.h"
#include "lab/time/sketch.h"
#include "run/town.h"
#include "sql/effect_table.h"
#include "sql/tabulate.h"
#include "world/society.h"

typedef struct {
    PairedOptions paired;
    int64_t seconds;
    Player player;
    const char *out;
    Text lines;
    Sketch sketch;
} Request;

static bool write_report(const Request *request, const PairedRuns *runs, Error *error)
{
    Text html = {0};
    report_begin(&html, "What if");
    report_append(&html, "<pre>%s</pre>", request->lines.items);
    paired_runs_report(&html, runs, (const char *[]){"Without", "With"});
    bool ok = report_write(request->out, &html, error);
    vec_free(&html);
    return ok;
}

static PairedPlan plan_of(const Request *request, const World *without, const World *with)
{
    const PairedOptions *paired = &request->paired;
    Row steward = steward_named(with, request->player.name);
    int64_t usual_days = without->rules->clock.steady ? 1 : 3;
    return (PairedPlan){{without, with},
                        paired->days ? paired->days : usual_days,
                        paired->runs,
                        request->seconds ? (double)request->seconds : INFINITY,
                        (int)paired->threads,
                        steward == NO_ROW ? NO_ROW : district_row(with->steward.district[steward])};
}

static json_t *try_out(const Request *request, const World *world, Error *error)
{
    World *changed = sketch_try(&request->sketch, world, true, request->player, error);
    if (!changed)
        return NULL;
    PairedPlan plan = plan_of(request, world, changed);
    PairedRuns runs;
    json_t *table = NULL;
    if (paired_runs_make(&runs, &plan, cli_progress(), error) &&
        paired_map_write(&request->paired, &runs, error) &&
        (!request->out || write_report(request, &runs, error))) {
        table = paired_runs_tabulate(&runs);
        json_object_set_new(table, "tick", json_integer(world_tick(world)));
    }
    paired_runs_free(&runs);
    world_free(changed);
    return table;
}

static ExitStatus answer(const Call *call, Request *request, bool check)
{
    for (size_t i = 1; i < call->operands.count; i++)
        text_append(&request->lines, "%s\n", call->operands.items[i]);
    TownCopy town = {0};
    Error error;
    json_t *table = NULL;
    if (sketch_parse(&request->sketch, request->lines.items, &error) &&
        paired_map_can_write(&request->paired, &error) &&
        (!request->out || report_can_write(request->out, &error)) &&
        town_copy(&town, call->operands.items[0], COPY_PRESENT, cli_progress(), &error))
        table = check ? sketch_review(&request->sketch, town.world, request->player)
                      : try_out(request, town.world, &error);
    town_copy_free(&town);
    if (!table)
        return cli_refuse(call, &error);
    Text text = {0};
    json_object_set_new(table, "ok", json_true());
    if (check)
        tabulate_text(&text, table, SIZE_MAX);
    else
        effect_table_text(&text, table, "without", "with");
    cli_print(call, table, "%s", text.items);
    vec_free(&text);
    return EXIT_DONE;
}

static ExitStatus run(Call *call)
{
    Request request = {.player = {.name = HOST_NAME}};
    bool steward = false, check = false;
    const Option options[] = {
        {"days", "N", "how many midnights ahead (default: 3, or 1 in a study)", OPTION_INT,
         &request.paired.days, 1, 100000},
        paired_runs_option(&request.paired, 1),
        {"out", "FILE", "write a report too, as HTML", OPTION_TEXT, .value = &request.out},
        paired_map_option(&request.paired),
        paired_force_option(&request.paired),
        {"name", "NAME", "the player who would give the commands (default: host)", OPTION_TEXT,
         .value = &request.player.name},
        {"steward", NULL, "with a steward's rights, not the host's", .value = &steward},
        {"check", NULL, "only say what each command would do, or why it would be refused",
         .value = &check},
        {"seconds", "N", "run only the days and pairs that fit (default: no limit)", OPTION_INT,
         &request.seconds, 1, 1000000},
        cli_threads_option(&request.paired.threads),
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    if (!*request.player.name)
        return cli_misuse(call, "--name is empty");
    if (check && (request.out || request.paired.map))
        return cli_misuse(call, "--check runs nothing, so it has no report or map");
    request.player.role = steward ? ROLE_STEWARD : ROLE_HOST;
    ExitStatus status = answer(call, &request, check);
    vec_free(&request.sketch);
    vec_free(&request.lines);
    return status;
}

const Subcommand what_if_subcommand = {
    .name = "what-if",
    .operands = "SAVE \"COMMAND KEY=VALUE...\"...",
    .summary = "See what some commands would change over the next days, changing nothing.",
    .details = "It runs pairs of copies of the town, one with the commands and one without, and "
               "judges only what lies beyond their 95% interval. `borough apply --help` lists the "
               "commands.",
    .examples = EXAMPLES({"Try a lower tax for two days.",
                          "borough what-if town.db 'set_tax district=1 percent=10' --days 2"},
                         {"See where the traffic goes if a road is closed.",
                          "borough what-if town.db 'close_road link=12' --map closed.png"}),
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .run = run,
};

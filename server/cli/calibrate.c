#include "cli/cli.h"
#include "lab/calibration/calibration.h"
#include "run/orders.h"
#include "run/town.h"

typedef struct {
    const char *modes, *counts;
    int64_t days, threads;
} Request;

static bool write_rules(Town *town, const RuleBook *rules, Error *error)
{
    FOR_EACH (line, &rules->lines) {
        Command command;
        if (!order_of_rule(&command, line, error) ||
            !order_run(town->world, (Player){HOST_NAME, ROLE_HOST}, &command, error))
            return false;
    }
    return rules->lines.count == 0 || town_save(town, error);
}

static void report(const Call *call, const Calibration *calibration)
{
    Text text = {0};
    json_t *result = calibration_report(calibration, &text);
    json_object_set_new(result, "ok", json_true());
    size_t days = calibration->days.count;
    text_append(&text, "It ran %zu day%s, and %s.\n", days, days == 1 ? "" : "s",
                calibration->best ? "wrote these rules into the save"
                                  : "found no rules that fit much better");
    cli_print(call, result, "%s", text.items);
    vec_free(&text);
}

static bool calibrate(const Call *call, const Request *request, Error *error)
{
    ModeTable modes;
    Town town;
    if ((request->modes && !mode_table_read(&modes, request->modes, error)) ||
        !town_open(&town, call->operands.items[0], SAVE_WRITE, cli_progress(), error))
        return false;
    CountTable counts = {0};
    Calibration calibration = {town.world, request->modes ? &modes : NULL,
                               request->counts ? &counts : NULL, request->days,
                               .threads = (int)request->threads};
    bool ok = (!request->counts ||
               count_table_read(&counts, request->counts, town.world, cli_progress(), error)) &&
              calibration_run(&calibration, cli_progress(), error) &&
              write_rules(&town, &calibration.days.items[calibration.best].rules, error);
    if (ok)
        report(call, &calibration);
    calibration_free(&calibration);
    vec_free(&counts);
    town_close(&town);
    return ok;
}

static ExitStatus run(Call *call)
{
    Request request = {.days = 4};
    const Option options[] = {
        {"modes", "FILE", "a CSV of mode shares, perhaps by distance", OPTION_TEXT,
         .value = &request.modes},
        {"counts", "FILE", "a CSV of motor vehicles counted, by link or by place", OPTION_TEXT,
         .value = &request.counts},
        {"days", "N", "run the weekday this many times at most (default: 4)", OPTION_INT,
         &request.days, 1, 100},
        cli_threads_option(&request.threads),
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    if (!request.modes && !request.counts)
        return cli_misuse(call, "calibrate needs --modes, --counts or both");
    Error error;
    return calibrate(call, &request, &error) ? EXIT_DONE : cli_refuse(call, &error);
}

const Subcommand calibrate_subcommand = {
    .name = "calibrate",
    .operands = "SAVE",
    .summary = "Fit a stopped town's rules to a survey's mode shares, and to traffic counts.",
    .details =
        "Mode shares have the columns distance, walk, bicycle, car, passenger and transit, or "
        "distance, mode and share. Counts have vehicles; link, or lon and lat, or x and y; "
        "and perhaps direction and hour. A quarter of the counted links are held out to test "
        "the fit. The town's clock does not move, and the rules go into its log as commands.",
    .examples = EXAMPLES({"Fit a study to both.",
                          "borough calibrate town.db --modes modes.csv --counts counts.csv"}),
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};

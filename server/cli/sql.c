#include "cli/cli.h"
#include "common/log.h"
#include "run/town.h"
#include "sql/console.h"
#include "sql/tabulate.h"
#include <signal.h>
#include <unistd.h>

/* Written beforehand, since a signal's handler can do little. */
static Text last_words, last_json;

/* SQLite cannot be interrupted inside a function, so the process ends. It has written nothing. */
static void run_out_of_time(int signal_number)
{
    (void)signal_number;
    bool told = write(STDOUT_FILENO, last_json.items, last_json.count) >= 0 &&
                write(STDERR_FILENO, last_words.items, last_words.count) >= 0;
    (void)told;
    _exit(EXIT_REFUSED);
}

static void limit_time(const Call *call, int64_t seconds)
{
    Error error;
    error_set(&error, "the query was stopped after %lld s", (long long)seconds);
    text_append(&last_words, "borough: %s\n", error.text);
    text_append(&last_json, "{\"ok\": false, \"error\": \"%s\"}\n", error.text);
    if (!call->json)
        last_json.count = 0;
    signal(SIGALRM, run_out_of_time);
    alarm((unsigned)seconds);
}

static void print_table(const Call *call, json_t *table, bool csv, bool examples)
{
    Text text = {0};
    json_object_set_new(table, "ok", json_true());
    if (call->json)
        json_dumpf(table, stdout, JSON_ENSURE_ASCII);
    else if (csv)
        tabulate_csv(&text, table);
    else if (examples)
        tabulate_examples(&text, table);
    else
        tabulate_text(&text, table, SIZE_MAX);
    fputs(text.items ? text.items : "\n", stdout);
    if (json_is_true(json_object_get(table, "more")))
        log_line("there are more than these %zu rows; --rows and --result-mb set the limits",
                 json_array_size(json_object_get(table, "rows")));
    vec_free(&text);
    json_decref(table);
}

static ExitStatus run(Call *call)
{
    int64_t seconds = 10, rows = 1000000, memory_mb = CONSOLE_MEMORY_MB, result_mb = 64;
    bool csv = false, examples = false;
    const Option options[] = {
        {"csv", NULL, "print the result as CSV", .value = &csv},
        {"examples", NULL, "list queries to start from", .value = &examples},
        {"seconds", "N", "the limit on time (default: 10)", OPTION_INT, &seconds, 1, 86400},
        {"memory-mb", "N", "on the query's memory (default: 256)", OPTION_INT, &memory_mb, 8,
         1000000},
        {"rows", "N", "on rows (default: 1000000)", OPTION_INT, &rows, 1, INT32_MAX},
        {"result-mb", "N", "on their size (default: 64)", OPTION_INT, &result_mb, 1, 1000},
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    if (csv && call->json)
        return cli_misuse(call, "give --csv or --json, not both");
    if (!examples && call->operands.count < 2)
        return cli_misuse(call, "sql needs SAVE QUERY");

    Error error;
    Save *save = NULL;
    if (!examples &&
        !(save = town_open_for_queries(call->operands.items[0], cli_progress(), &error)))
        return cli_refuse(call, &error);
    limit_time(call, seconds);
    QueryLimits limits = {.rows = (size_t)rows, .bytes = (size_t)result_mb << 20};
    json_t *table = examples ? console_examples()
                             : console_query(save_database(save), call->operands.items[1], limits,
                                             memory_mb, &error);
    alarm(0);
    save_close(save);
    if (!table)
        return cli_refuse(call, &error);
    print_table(call, table, csv, examples);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_DONE;
    log_line("the result could not all be written");
    return EXIT_REFUSED;
}

const Subcommand sql_subcommand = {
    .name = "sql",
    .operands = "SAVE QUERY",
    .summary = "Query a stopped town, or the last snapshot of a served one.",
    .details = "The query can only read, sees no links or keys, and stops at the limits below.",
    .examples = EXAMPLES({"Follow the town day by day.",
                          "borough sql town.db 'SELECT day, population, happiness FROM daily'"},
                         {"Write a spreadsheet.",
                          "borough sql town.db 'SELECT name, age FROM person' --csv > people.csv"},
                         {"Find a query to start from.", "borough sql --examples"}),
    .max_operands = 2,
    .run = run,
};

#include "cli/cli.h"
#include "cli/moment.h"
#include "run/orders.h"
#include "run/replay.h"
#include <string.h>

typedef struct {
    Moment moment;
    const char *rules;
    Strings settings, orders;
    bool catch_up;
    int64_t threads;
    VEC(Command) changes;
} Request;

/* Rules change by command too, so that the fork replays. */
static bool read_changes(Request *request, Error *error)
{
    RuleBook book = {0};
    bool ok = !request->rules || rulebook_read_file(&book, request->rules, error);
    FOR_EACH (setting, &request->settings)
        ok = ok && rulebook_assign(&book, *setting, error);
    vec_reserve(&request->changes, book.lines.count + request->orders.count);
    FOR_EACH (line, &book.lines)
        ok = ok && order_of_rule(&request->changes.items[request->changes.count++], line, error);
    FOR_EACH (order, &request->orders)
        ok = ok && order_parse(&request->changes.items[request->changes.count++], *order, error);
    rulebook_free(&book);
    return ok;
}

static void report(const Call *call, const World *world, int64_t tick, size_t changes,
                   uint32_t refused)
{
    Text what = {0};
    text_append(&what, "Forked at tick %lld, with %zu change%s.", (long long)tick, changes,
                changes == 1 ? "" : "s");
    if (refused)
        text_append(&what, " Later commands that no longer fit, and are left out: %u.", refused);
    cli_print_state(
        call, world,
        json_pack("{sI sI}", "fork_tick", (json_int_t)tick, "refused", (json_int_t)refused),
        what.items);
    vec_free(&what);
}

static bool fork_town(const Call *call, const Request *request, TownCopy *town, Error *error)
{
    int64_t tick;
    if (!moment_find(request->moment, town, &tick, error))
        return false;
    bool now = tick == world_tick(town->world);
    World *start = world_copy_tables(town->start), *world = now ? town->world : town->start;
    Replay replay = {runner_new(world, (int)request->threads), cli_progress(), tick,
                     .original = town->world};
    bool ok = now || replay_log(&replay, town->world, error);
    Id next_command = world->command_log.rows.next_id;
    FOR_EACH (change, &request->changes)
        ok = ok && order_run(world, (Player){HOST_NAME, ROLE_HOST}, change, error);

    uint32_t refused = 0;
    if (ok && request->catch_up && !now) {
        replay.original = NULL;
        replay.last_tick = world_tick(town->world);
        refused = replay_log_loosely(&replay, town->world, next_command);
    }
    ok = ok && save_create(call->operands.items[1], (Start){start, town->restart}, world,
                           cli_progress(), error);
    if (ok)
        report(call, world, tick, request->changes.count, refused);
    runner_free(&replay.runner);
    world_free(start);
    return ok;
}

static ExitStatus carry_out(const Call *call, Request *request)
{
    if (request->moment.tick >= 0 && request->moment.day >= 0)
        return cli_misuse(call, "give --tick or --day, not both");
    TownCopy town;
    Error error;
    if (!read_changes(request, &error) || !save_can_create(call->operands.items[1], &error) ||
        !town_copy(&town, call->operands.items[0], COPY_START, cli_progress(), &error))
        return cli_fail(&error);
    bool ok = fork_town(call, request, &town, &error);
    town_copy_free(&town);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static ExitStatus run(Call *call)
{
    Request request = {.moment = {-1, -1}};
    const Option options[] = {
        {"day", "N", "from the start of this day (default: now)", OPTION_INT, &request.moment.day,
         0, INT32_MAX},
        {"tick", "N", "from this tick", OPTION_INT, &request.moment.tick, 0, TICK_MAX},
        {"set", "SECTION.KEY=VALUE", "change a rule; may be repeated", OPTION_TEXTS,
         .value = &request.settings},
        {"rules", "FILE", "change the rules that this file gives", OPTION_TEXT,
         .value = &request.rules},
        {"do", "COMMAND", "such as \"set_tax district=1 percent=30\"; may be repeated",
         OPTION_TEXTS, .value = &request.orders},
        {"catch-up", NULL, "then run on to the save's tick, repeating its later commands",
         .value = &request.catch_up},
        cli_threads_option(&request.threads),
        {0},
    };
    ExitStatus status = cli_parse(call, options) ? carry_out(call, &request) : call->status;
    vec_free(&request.settings);
    vec_free(&request.orders);
    vec_free(&request.changes);
    return status;
}

const Subcommand fork_subcommand = {
    .name = "fork",
    .operands = "SAVE OUT",
    .summary = "Copy a town, live or stopped, now or from an earlier day, with changes.",
    .details = "The copy has none of the town's links or players' keys.",
    .examples = EXAMPLES(
        {"Copy a town as it is now.", "borough fork town.db copy.db"},
        {"See where a higher tax from day 2 would have led.",
         "borough fork town.db taxed.db --day 2 --catch-up --do 'set_tax district=1 percent=45'"}),
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};

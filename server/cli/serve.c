#include "cli/cli.h"
#include "host/log.h"
#include "host/server.h"

static bool serve(const Call *call, Town *town, const ServerOptions *options, Error *error)
{
    Links links;
    Server *server = server_start(town, options, cli_catch_signals(), &links, error);
    if (!server)
        return false;
    cli_print(
        call, json_pack("{ss ss}", "host_link", links.host.text, "invite_link", links.invite.text),
        "Host link:   %s\nInvite link: %s\n"
        "Open one in a browser, or with borough-client. Ctrl+C saves and stops.\n%s",
        links.host.text, links.invite.text,
        links.on_loopback ? "Only this machine can join; --listen 0.0.0.0 lets others in.\n" : "");
    if (!links.on_loopback)
        log_line("other machines can connect, unencrypted: use this only on a network you trust");
    if (!server_run(server, error))
        return error_context(error, "stopped without a last snapshot, but the journal keeps every "
                                    "acknowledged command");
    log_line("saved at tick %lld", (long long)world_tick(town->world));
    return true;
}

typedef struct {
    Words urls, spaces, roles;
} RedisWords;

/* The Nth --namespace and --role go with the Nth --redis. It frees the words. */
static bool list_relays(RedisWords *words, RelayList *relays, Error *error)
{
    size_t count = words->urls.count;
    bool ok =
        (words->spaces.count == count && (!words->roles.count || words->roles.count == count)) ||
        error_set(error, "each --redis needs one --namespace, and one --role if any has one");
    for (size_t i = 0; ok && i < count; i++)
        ok = relay_list_add(relays, words->urls.items[i], words->spaces.items[i],
                            words->roles.count ? words->roles.items[i] : "both", error);
    vec_free(&words->urls);
    vec_free(&words->spaces);
    vec_free(&words->roles);
    return ok;
}

static ExitStatus run(Call *call)
{
    const char *address = "127.0.0.1";
    int64_t port = 4237, speed = SPEED_DEFAULT_TICKS_PER_S, snapshot_every_s = 15, threads;
    RedisWords redis = {0};
    const Option options[] = {
        {"listen", "ADDR", "the address to listen on (default: 127.0.0.1)", OPTION_TEXT,
         .value = &address},
        {"port", "N", "0 picks a free one (default: 4237)", OPTION_INT, &port, 0, UINT16_MAX},
        {"speed", "TICKS_PER_S", "2 is real time and 0 starts paused (default: 10)", OPTION_INT,
         &speed, 0, SPEED_MAX_TICKS_PER_S},
        {"snapshot-every", "SECONDS", "the least time between snapshots (default: 15)", OPTION_INT,
         &snapshot_every_s, 1, 86400},
        {"redis", "URL", "relay agents and events through redis://HOST:PORT; may be repeated",
         OPTION_TEXTS, .value = &redis.urls},
        {"namespace", "NS", "what that server's channels start with", OPTION_TEXTS,
         .value = &redis.spaces},
        {"role", "ROLE", "its role: arena, system or both (default: both)", OPTION_TEXTS,
         .value = &redis.roles},
        cli_threads_option(&threads),
        {0},
    };
    RelayList relays = {0};
    Error error;
    bool parsed = cli_parse(call, options), listed = list_relays(&redis, &relays, &error);
    if (!parsed || !listed)
        return parsed ? cli_misuse(call, "%s", error.text) : call->status;

    Town town;
    if (!town_open(&town, call->operands.items[0], SAVE_WRITE, cli_progress(), &error))
        return cli_fail(&error);
    ServerOptions chosen = {address, (int)port, (int)speed, (int)threads, (double)snapshot_every_s,
                            &relays};
    bool ok = serve(call, &town, &chosen, &error);
    town_close(&town);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand serve_subcommand = {
    .name = "serve",
    .operands = "SAVE",
    .summary = "Run a town for players, and print the links that they join by.",
    .details = "It prints a host link and an invite link; whoever has one can join, and earlier "
               "links work until they are revoked. Ctrl+C or SIGTERM saves and stops. After a "
               "crash, the next start recovers every acknowledged command.",
    .examples = EXAMPLES({"Host a town for this machine alone.", "borough serve town.db"},
                         {"Start paused on a free port, with the links as JSON.",
                          "borough serve town.db --speed 0 --port 0 --json"}),
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};

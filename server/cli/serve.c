#include "cli/config.h"
#include "cli/web_assets.h"
#include "common/log.h"
#include "common/secrecy.h"
#include "host/server.h"
#include <string.h>

static bool serve(const Call *call, Town *town, const ServerOptions *options, Error *error)
{
    const Site *site = options->site;
    bool private = site->listener.on_loopback && !site->options.public_url;
    Links links;
    Server *server = server_start(town, options, cli_catch_signals(), &links, error);
    if (!server)
        return false;
    cli_print(
        call, json_pack("{ss ss}", "host_link", links.host.text, "invite_link", links.invite.text),
        "Host link:   %s\nInvite link: %s\n"
        "Open one in a browser, or with borough-client. Ctrl+C saves and stops.\n%s",
        links.host.text, links.invite.text,
        private ? "Only this machine can join. To let others in, see `borough serve --help`.\n"
                : "");
    if (!site->url.tls && !private)
        log_line("other machines can connect, unencrypted: use this only on a network you trust");
    else if (!site->listener.on_loopback && !site->options.certificate.chain)
        log_line("port %d is unencrypted: let only the proxy reach it", site->listener.port);
    if (site->options.public_url)
        log_line("listening on %s port %d", site->options.address, site->listener.port);
    if (!server_run(server, error))
        return error_context(error, "stopped without a last snapshot, but the journal keeps every "
                                    "acknowledged command");
    log_line("saved at tick %lld", (long long)world_tick(town->world));
    return true;
}

typedef struct {
    Strings urls, spaces, roles;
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
    SiteOptions reach = {.address = "127.0.0.1", .find_asset = web_asset_find};
    const char *config = NULL, *log_level = "info";
    int64_t per_address = 100;
    int64_t port = 4237, speed = SPEED_NOT_GIVEN, snapshot_every_s = 15, threads;
    RedisWords redis = {0};
    BackupPlan backups = {.kept = 6, .every_s = 3600};
    const Option options[] = {
        {"config", "FILE", "read these options from a file, as name = value", OPTION_TEXT,
         .value = &config},
        {"listen", "ADDR", "0.0.0.0 lets other machines in (default: 127.0.0.1)", OPTION_TEXT,
         .value = &reach.address},
        {"port", "N", "0 picks a free one (default: 4237)", OPTION_INT, &port, 0, UINT16_MAX},
        {"tls-cert", "FILE", "serve https with this PEM certificate chain", OPTION_TEXT,
         .value = &reach.certificate.chain},
        {"tls-key", "FILE", "its PEM private key", OPTION_TEXT, .value = &reach.certificate.key},
        {"public-url", "URL", "where players reach it, such as https://example.org/town/",
         OPTION_TEXT, .value = &reach.public_url},
        {"proxy", "ADDRS",
         "whose X-Forwarded-For to believe (default: private addresses, "
         "given --public-url and no --tls-cert)",
         OPTION_TEXT, .value = &reach.proxies},
        {"insecure", NULL, "allow other machines in without encryption", .value = &reach.insecure},
        {"connections-per-address", "N", "the most from one address (default: 100)", OPTION_INT,
         &per_address, 1, 100000},
        {"log-level", "LEVEL", "info, or debug to list each request (default: info)", OPTION_TEXT,
         .value = &log_level},
        {"speed", "TICKS_PER_S",
         "2 is real time and 0 starts paused (default: as it was left, at first 10)", OPTION_INT,
         &speed, 0, SPEED_MAX_TICKS_PER_S},
        {"snapshot-every", "SECONDS", "the least time between snapshots (default: 15)", OPTION_INT,
         &snapshot_every_s, 1, 86400},
        {"backups", "N", "how many to keep in SAVE.backups; 0 makes none (default: 6)", OPTION_INT,
         &backups.kept, 0, 1000},
        {"backup-every", "SECONDS", "the time between backups (default: 3600)", OPTION_INT,
         &backups.every_s, 1, 31536000},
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
    bool parsed = cli_parse(call, options);
    int64_t typed_speed = speed;
    bool read = parsed && (!config || config_read(call, config, options, &error));
    ExitStatus status = !parsed ? call->status : !read ? cli_fail(&error) : EXIT_DONE;
    bool listed = list_relays(&redis, &relays, &error);
    if (!read)
        return status;
    if (!listed)
        return cli_misuse(call, "%s", error.text);
    reach.logs_requests = strcasecmp(log_level, "debug") == 0;
    if (!reach.logs_requests && strcasecmp(log_level, "info") != 0)
        return cli_misuse(call, "--log-level takes info or debug, not '%.40s'", log_level);
    reach.port = (int)port;
    reach.connections_per_address = (uint32_t)per_address;

    Site site;
    Town town;
    ServerOptions chosen = {
        .site = &site,
        .ticks_per_s = (int)typed_speed,
        .config_ticks_per_s = (int)(typed_speed == SPEED_NOT_GIVEN ? speed : SPEED_NOT_GIVEN),
        .threads = (int)threads,
        .snapshot_every_s = (double)snapshot_every_s,
        .relays = &relays,
        .backups = backups,
    };
    bool opened = site_prepare(&site, &reach, &error) && secrecy_guard_output(&error) &&
                  town_open(&town, call->operands.items[0], SAVE_WRITE, cli_progress(), &error);
    bool ok = opened && site_open(&site, &error) && serve(call, &town, &chosen, &error);
    if (opened)
        town_close(&town);
    site_close(&site);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand serve_subcommand = {
    .name = "serve",
    .operands = "SAVE",
    .summary = "Run a town for players, and print the links that they join by.",
    .details = "It prints a host link and an invite link; whoever has one can join, and earlier "
               "links work until they are revoked. Ctrl+C or SIGTERM saves and stops. After a "
               "crash, the next start recovers every acknowledged command. A town keeps its speed "
               "and its pause: --speed overrides them, and a config file's speed does so once "
               "after each change. Letting other machines "
               "in takes TLS, an https --public-url behind a proxy, or --insecure.",
    .examples =
        EXAMPLES({"Host a town for this machine alone.", "borough serve town.db"},
                 {"Let in others on a network that you trust.",
                  "borough serve town.db --listen 0.0.0.0 --insecure"},
                 {"Host it on the internet.",
                  "borough serve town.db --listen 0.0.0.0 --tls-cert cert.pem --tls-key key.pem"},
                 {"Host it behind a reverse proxy.",
                  "borough serve town.db --public-url https://example.org/town/"},
                 {"Start paused on a free port, with the links as JSON.",
                  "borough serve town.db --speed 0 --port 0 --json"}),
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};

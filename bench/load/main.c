/* borough-load: plays a server on this machine through three phases, and prints what it measured
 * as JSON. It builds roads and fills the chat, so give it a town that you can spare. */
#include "bench/load/load.h"
#include "common/stopwatch.h"
#include <assert.h>
#include <jansson.h>
#include <popt.h>
#include <signal.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

/* As often as the web client tells of a viewport that is moving. */
#define LOOK_EVERY_S 0.15
#define PATIENCE_S 60.0

enum {
    CONNECTS_PER_TURN = 20,    /* So that the witnesses are heard meanwhile. */
    COMMANDS_PER_QUESTION = 5, /* Of the entrepreneurs'. */
    SITES_LISTED_S = 4,        /* Until a new company is sure to be in the `site` layer. */
};

static void hear(Load *load)
{
    struct epoll_event events[256];
    int count = epoll_wait(load->poller, events, COUNT_OF(events), 1);
    for (int i = 0; i < count; i++)
        client_read(events[i].data.ptr);
}

static void send_command(Load *load, bool witnesses_only)
{
    if (luck_below(&load->luck, (uint32_t)load->commands_per_s) < (uint32_t)load->roads_per_s) {
        client_build(&load->clients.items[BUILDER]);
        return;
    }
    uint32_t crowd = (uint32_t)load->clients.count, draw = luck_below(&load->luck, crowd);
    if (!witnesses_only && draw < (uint32_t)load->entrepreneurs) {
        if (draw % COMMANDS_PER_QUESTION == 0)
            client_study(&load->clients.items[draw / COMMANDS_PER_QUESTION % WITNESSES]);
        else
            client_manage(&load->clients.items[crowd - 1 - draw]);
        return;
    }
    Client *client;
    do {
        size_t among = witnesses_only ? WITNESSES : load->clients.count;
        client = &load->clients.items[luck_below(&load->luck, (uint32_t)among)];
    } while (client->stalled);
    client_chat(client);
}

static bool is_all_seen(const Load *load)
{
    for (size_t i = 0; i < WITNESSES; i++) {
        if (load->clients.items[i].last_chat != load->last_chat)
            return false;
    }
    return load->awaited == 0 && load->clients.items[ONLOOKER].last_road == load->last_road;
}

/* Plays for so long, and until all have joined; those from `away` on connect first. Then waits
 * for what was sent to arrive. Returns when the last one joined. */
static double play(Load *load, double seconds, size_t away, bool commanding)
{
    size_t count = load->clients.count, looks = 0, commands = 0;
    assert(count > 0);
    bool returning = away < count;
    double began_s = stopwatch_s(), joined_s = 0;
    for (double passed_s = 0; passed_s < seconds || load->joined < count || !is_all_seen(load);
         passed_s = stopwatch_s() - began_s) {
        if (passed_s > seconds + PATIENCE_S)
            give_up("%zu of %zu have joined, and %zu results or some deltas never came",
                    load->joined, count, load->awaited);
        for (int i = 0; i < CONNECTS_PER_TURN && away < count; i++)
            client_connect(&load->clients.items[away++]);
        if (load->joined < count)
            joined_s = passed_s;
        for (; (double)looks < passed_s / LOOK_EVERY_S * (double)count; looks++) {
            if (load->clients.items[looks % count].joined)
                client_look(&load->clients.items[looks % count], LOOK_EVERY_S);
        }
        for (; commanding && (double)commands < least(passed_s, seconds) * load->commands_per_s;
             commands++)
            send_command(load, returning);
        hear(load);
    }
    return joined_s;
}

static int compare_samples(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static json_t *spread_ms(Samples *samples)
{
    vec_sort(samples, compare_samples);
    size_t count = samples->count;
    if (count == 0)
        return json_null();
    return json_pack(
        "{sI sf sf sf}", "count", (json_int_t)count, "p50", 1000 * samples->items[count / 2], "p99",
        1000 * samples->items[count * 99 / 100], "max", 1000 * samples->items[count - 1]);
}

/* Processor time is in cores, which is seconds a second. */
static json_t *measure(Load *load, double seconds, size_t away)
{
    load->acknowledged_s.count = load->seen_s.count = load->deliveries.count = 0;
    Reading from = reading_take(load);
    double joined_s = play(load, seconds, away, true);
    Reading to = reading_take(load);

    double passed_s = to.at_s - from.at_s, bytes = 0;
    FOR_EACH (delivery, &load->deliveries)
        bytes += delivery->size;
    const struct {
        const char *name;
        double value;
    } figures[] = {
        {"seconds", passed_s},
        {"all_joined_s", joined_s},
        {"population", to.population},
        {"vehicles", to.vehicles},
        {"wanted_ticks_per_s", to.wanted_ticks_per_s},
        {"ticks_per_s", (to.ticks - from.ticks) / passed_s},
        {"messages_per_s", (double)load->deliveries.count / passed_s},
        {"mb_per_s", bytes / 1e6 / passed_s},
        {"network_cores", (to.network_s - from.network_s) / passed_s},
        {"framing_cores", (to.framing_s - from.framing_s) / passed_s},
        {"listing_cores", (to.listing_s - from.listing_s) / passed_s},
        {"server_cores", (to.process_s - from.process_s) / passed_s},
        {"resident_mb", to.resident_bytes / 1e6},
    };
    json_t *phase = json_pack("{so so}", "acknowledged_ms", spread_ms(&load->acknowledged_s),
                              "seen_ms", spread_ms(&load->seen_s));
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        json_object_set_new(phase, figures[i].name, json_real(figures[i].value));
    return phase;
}

/* Each entrepreneur watches another company, and each of a company's pages has as many watchers. */
static void open_pages(Load *load)
{
    ReplicaCursor sites = replica_rows(&load->clients.items[0].replica, LAYER_site);
    const SiteRow *site;
    for (size_t i = 0; i < (size_t)load->entrepreneurs && (site = replica_next(&sites)); i++)
        client_open_page(&load->clients.items[load->clients.count - 1 - i],
                         (BusinessPage)(BUSINESS_COMPANY + i % (BUSINESS_PAGES - BUSINESS_COMPANY)),
                         site->id);
}

static json_t *run(Load *load, double seconds, size_t stalling)
{
    size_t count = load->clients.count;
    play(load, seconds, 0, false);
    for (size_t i = 0; i < (size_t)load->entrepreneurs; i++)
        client_found(&load->clients.items[count - 1 - i]);
    play(load, SITES_LISTED_S, count, false);
    open_pages(load);
    json_t *steady = measure(load, seconds, count);
    Deliveries delivered = load->deliveries;
    load->deliveries = (Deliveries){0};

    for (size_t i = 0; i < stalling; i++)
        client_stall(&load->clients.items[WITNESSES + i], true);
    json_t *stalled = measure(load, seconds, count);

    for (size_t i = WITNESSES; i < count; i++)
        client_disconnect(&load->clients.items[i]);
    json_t *reconnecting = measure(load, seconds, WITNESSES);

    FOR_EACH (client, &load->clients)
        client_disconnect(client);
    double passed_s = json_real_value(json_object_get(steady, "seconds"));
    json_object_set_new(steady, "plain_write_cores",
                        json_real(plain_write_s(&delivered, count) / passed_s));
    vec_free(&delivered);
    return json_pack("{so so so}", "steady", steady, "stalled", stalled, "reconnecting",
                     reconnecting);
}

static const char *token_of(Load *load, const char *link)
{
    const char *rest = link ? url_parse(&load->url, link) : NULL;
    if (!rest || strncmp(rest, "#token=", 7) != 0 || load->url.tls ||
        strcmp(load->url.host, "127.0.0.1") != 0)
        give_up("give the host link and the invite link of a server on http://127.0.0.1");
    return rest + 7;
}

int main(int argc, const char **argv)
{
    Load load = {.commands_per_s = 100, .roads_per_s = 2, .poller = epoll_create1(0)};
    int crowd = 1000, stalling = 100, seed = 1;
    double seconds = 10;
    const unsigned whole = POPT_ARG_INT | POPT_ARGFLAG_SHOW_DEFAULT;
    const struct poptOption options[] = {
        {"clients", 0, whole, &crowd, 0, "the crowd, besides ten witnesses", "N"},
        {"stalling", 0, whole, &stalling, 0, "how many of them stop reading", "N"},
        {"entrepreneurs", 0, whole, &load.entrepreneurs, 0, "how many others run a firm", "N"},
        {"commands", 0, whole, &load.commands_per_s, 0, "a second, in all", "N"},
        {"roads", 0, whole, &load.roads_per_s, 0, "how many of those build a road", "N"},
        {"seconds", 0, POPT_ARG_DOUBLE | POPT_ARGFLAG_SHOW_DEFAULT, &seconds, 0, "a phase", "S"},
        {"seed", 0, whole, &seed, 0, "for the viewports and commands", "N"},
        POPT_AUTOHELP POPT_TABLEEND};
    poptContext context = poptGetContext("borough-load", argc, argv, options, 0);
    poptSetOtherOptionHelp(context, "HOST_LINK INVITE_LINK [OPTION]...");
    if (poptGetNextOpt(context) != -1 || crowd < 1 || stalling < 0 || load.entrepreneurs < 0 ||
        stalling + load.entrepreneurs > crowd || load.commands_per_s < 1 || load.roads_per_s < 0 ||
        !(seconds > 0))
        give_up("an option is wrong; see --help");
    load.host_token = token_of(&load, poptGetArg(context));
    load.invite_token = token_of(&load, poptGetArg(context));
    load.luck = (Luck){luck_mix((uint64_t)seed)};

    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    signal(SIGPIPE, SIG_IGN);
    vec_push(&load.sent_s, 0); /* No command has the id 0. */
    for (uint32_t i = 0; i < WITNESSES + (uint32_t)crowd; i++)
        vec_push(&load.clients, (Client){.load = &load, .index = i});

    json_t *report = run(&load, seconds, (size_t)stalling);
    json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(report);
    vec_free(&load.clients);
    vec_free(&load.sent_s);
    vec_free(&load.acknowledged_s);
    vec_free(&load.seen_s);
    vec_free(&load.deliveries);
    poptFreeContext(context);
}

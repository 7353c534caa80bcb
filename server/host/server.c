/* The simulation thread's loop. */
#include "host/server.h"
#include "common/file.h"
#include "common/log.h"
#include "common/stopwatch.h"
#include "host/directing.h"
#include "host/outside.h"
#include "host/persistence/saving.h"
#include "host/relay/relay.h"
#include "host/sessions/sessions.h"
#include "world/land.h"
#include "world/routing.h"
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* How long ticks may run before clients are heard again. */
#define TICKING_S 0.01
/* A town that falls further behind than this slows down instead of catching up. */
#define BACKLOG_S 0.25

static char *name_of(const char *path)
{
    char *stem = path_stem(path);
    char name[256];
    text_clean(name, sizeof name, stem);
    free(stem);
    return text_format("%s", name);
}

/* The building nearest to the mean of the homes, which may itself be in a river. */
static Point centre_of(const World *world)
{
    Point mean = world->person.rows.count ? (Point){0, 0} : box_centre(world->graph.bounds);
    FOR_ROWS (row, &world->person) {
        Point home =
            building_point(world, table_row(&world->building.rows, world->person.home[row]));
        mean = point_add(mean, point_scale(home, 1.0 / world->person.rows.count));
    }
    Id id = grid_nearest(&world->building_grid, mean, MAP_LIMIT_M, NULL, NULL);
    return id ? building_point(world, table_row(&world->building.rows, id)) : mean;
}

/* A town goes on as it was left. A config file is read again at every restart, so its speed counts
 * only when it has changed, or is 0. */
static void choose_speed(AccessList *access, const ServerOptions *options)
{
    int64_t *last_configured = access->town->world->setting.config_ticks_per_s;
    int wanted = options->ticks_per_s, configured = options->config_ticks_per_s;
    if (wanted == SPEED_NOT_GIVEN) {
        if (configured == 0 || configured != *last_configured)
            wanted = configured;
        *last_configured = configured == SPEED_NOT_GIVEN ? 0 : configured;
    }
    Controls controls = access_list_controls(access);
    if (wanted != SPEED_NOT_GIVEN)
        controls = (Controls){wanted ? wanted : controls.ticks_per_s, .paused = wanted == 0};
    else if (controls.paused)
        log_line("the town is paused, as it was left; the host's `resume` runs it");
    access_list_keep_controls(access, &controls);
}

static bool issue_links(AccessList *access, const Site *site, Links *links, Error *error)
{
    UrlText url = url_text(&site->url);
    access_list_set_address(access, url.text);
    Token host = token_new(), invite = token_new();
    access_list_add_link(access, &(Invitation){secret_hash(host.text), ROLE_HOST, .note = "serve"});
    access_list_add_link(access,
                         &(Invitation){secret_hash(invite.text), ROLE_STEWARD, .note = "serve"});
    links->host = link_text(url.text, &host);
    links->invite = link_text(url.text, &invite);
    /* Commands are about to be journalled, so the journal must know this snapshot. */
    return access_list_save(access, error) &&
           journal_expect(access->town->journal, save_token(access->town->save), error);
}

static void server_free(Server *server)
{
    close(server->wake);
    access_list_close(&server->access);
    vec_free(&server->events);
    vec_free(&server->sessions);
    FOR_EACH (ack, &server->pending_acks)
        free(ack->summary);
    vec_free(&server->pending_acks);
    vec_free(&server->pings);
    vec_free(&server->outgoing);
    free(server->town_name);
    free(server);
}

Server *server_start(Town *town, const ServerOptions *options, int signals, Links *links,
                     Error *error)
{
    AccessList access;
    bool opened = access_list_open(&access, town, error);
    if (opened)
        choose_speed(&access, options);
    if (!opened || !issue_links(&access, options->site, links, error)) {
        access_list_close(&access);
        return NULL;
    }

    Server *server = memory_new(1, sizeof *server);
    *server = (Server){
        .town = town,
        .site = options->site,
        .access = access,
        .wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .signals = signals,
        .town_name = name_of(save_path(town->save)),
        .centre = centre_of(town->world),
        .http_session_key = token_new(),
        .unrecorded_seq = town->world->command_log.rows.next_id,
        .saved_s = stopwatch_s(),
        .controls = access_list_controls(&access),
        .snapshot_every_s = options->snapshot_every_s,
        .next_tick_s = stopwatch_s(),
        .next_snapshot_s = stopwatch_s() + options->snapshot_every_s,
    };
    server->net = net_start(options->site, server->wake, error);
    if (!server->net) {
        server_free(server);
        return NULL;
    }
    server->runner = runner_new(town->world, options->threads);
    sim_time_by(server->runner.sim, stopwatch_s);
    town->world->helpers = sim_pool(server->runner.sim);
    network_reserve_spare(town->world);
    routing_prepare_all(town->world, town->world->helpers);
    server->views = views_new();
    server->relays = relays_start(server, options->relays);
    server->disk_writer =
        disk_writer_start(town->save, town->journal, options->backups, server->wake);
    return server;
}

static double next_tick_due_s(const Server *server)
{
    return most(server->next_tick_s, directing_hold_until_s(&server->directing));
}

static void run_one_tick(Server *server)
{
    if (runner_start_tick(&server->runner))
        directing_follow_tick(server);
    relays_announce(server->relays, server);
    server->changed = true;
}

/* A round of the host's `advance`. Returns when the next is due. */
static double advance(Server *server, double round_began_s)
{
    while (world_tick(server->town->world) < server->controls.stop_tick) {
        if (directing_hold_until_s(&server->directing) > stopwatch_s())
            return directing_hold_until_s(&server->directing);
        run_one_tick(server);
        if (stopwatch_s() >= round_began_s + TICKING_S)
            return 0;
    }
    server->controls.advancing = false;
    presence_send_fresh_frames(server);
    return 0;
}

/* Runs the ticks that are due, and returns when the next is. A round that has gone on commands runs
 * only one, so that its frame shows them soon. */
static double tick(Server *server, double round_began_s)
{
    double now_s = stopwatch_s();
    double period_s = 1.0 / (double)server->controls.ticks_per_s;
    bool deserted = server->town->world->identity.pause_when_empty[0] && server->joined == 0;
    bool halted = server->controls.paused || deserted;
    speedometer_note(&server->speedometer, halted ? 0 : server->controls.ticks_per_s,
                     world_tick(server->town->world), now_s);
    if (halted) {
        server->next_tick_s = INFINITY;
        return server->controls.advancing ? advance(server, round_began_s) : INFINITY;
    }
    server->next_tick_s = clamp(server->next_tick_s, now_s - BACKLOG_S, now_s + period_s);
    while (next_tick_due_s(server) <= now_s) {
        run_one_tick(server);
        server->next_tick_s += period_s;
        if (stopwatch_s() >= round_began_s + TICKING_S)
            break;
    }
    return next_tick_due_s(server);
}

/* Returns false once a signal has come. */
static bool wait_until(Server *server, double deadline_s)
{
    struct pollfd sources[] = {{server->wake, POLLIN, 0},
                               {server->signals, POLLIN, 0},
                               {director_socket(server->runner.director), POLLIN, 0}};
    double wait_ms = ceil(most(deadline_s - stopwatch_s(), 0) * 1000);
    poll(sources, COUNT_OF(sources), isinf(wait_ms) ? -1 : (int)least(wait_ms, 60000));
    eventfd_t wakings;
    if (sources[0].revents)
        eventfd_read(server->wake, &wakings);
    return !sources[1].revents;
}

bool server_run(Server *server, Error *error)
{
    for (double deadline_s = 0; wait_until(server, deadline_s);) {
        double began_s = stopwatch_s();
        sessions_receive(server);
        outside_release_holds(server);
        deadline_s = pages_answer(server);
        deadline_s = least(deadline_s, directing_advance(server, stopwatch_s()));
        saving_collect(server);
        query_queue_advance(server);
        net_flush(server->net);
        /* One at a time: a frame should show the tick before it, and a snapshot hold it. */
        deadline_s = least(deadline_s, tick(server, began_s));
        deadline_s = least(deadline_s, relays_serve(server->relays, server));
        sessions_receive(server); /* So that what came during the ticks makes this frame. */
        deadline_s = least(deadline_s, presence_send_frames(server, stopwatch_s()));
        net_flush(server->net);
        deadline_s = least(deadline_s, saving_schedule(server, began_s, stopwatch_s()));
        server->longest_round_s = most(server->longest_round_s, stopwatch_s() - began_s);
    }

    query_queue_end(server);
    bool ok = saving_finish(server, error);
    relays_stop(server->relays);
    net_stop(server->net);
    sessions_end(server);
    net_free(server->net);
    views_free(server->views);
    server->town->world->helpers = NULL;
    runner_free(&server->runner);
    server_free(server);
    return ok;
}

#include "host/directing.h"
#include "common/log.h"
#include "common/stopwatch.h"
#include "host/persistence/saving.h"

/* How soon a scenario sees what a player has done, and the least rest between such reviews. */
#define REST_S 1.0
/* No more than a town can catch up on. */
#define HOLD_S 0.25

static bool is_busy(const Server *server)
{
    return director_socket(server->runner.director) >= 0;
}

/* A cue and its commands are journalled as one, so that a crash cannot part them. */
static void advance(Server *server)
{
    Directing *directing = &server->directing;
    World *world = server->town->world;
    Id first = world->command_log.rows.next_id;
    if (!is_busy(server))
        directing->began_s = stopwatch_s();
    Error error;
    if (!director_advance(server->runner.director, world, &error))
        log_line("%s", error.text);
    if (!is_busy(server)) {
        directing->ended_s = stopwatch_s();
        directing->slow = directing->ended_s > directing->began_s + HOLD_S;
        directing->holding = false;
    }
    if (world->command_log.rows.next_id != first)
        saving_record(server);
}

double directing_advance(Server *server, double now_s)
{
    Directing *directing = &server->directing;
    const World *world = server->town->world;
    if (is_busy(server))
        advance(server);
    if (is_busy(server) || directing->reviewed_seq == world->command_log.rows.next_id)
        return INFINITY;
    if (now_s < directing->ended_s + REST_S)
        return directing->ended_s + REST_S;
    directing->reviewed_seq = world->command_log.rows.next_id;
    director_request_review(server->runner.director);
    advance(server);
    return INFINITY;
}

void directing_follow_tick(Server *server)
{
    server->directing.holding = !server->directing.slow;
    advance(server);
}

double directing_hold_until_s(const Directing *directing)
{
    return directing->holding ? directing->began_s + HOLD_S : 0;
}

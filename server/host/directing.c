#include "host/directing.h"
#include "common/log.h"
#include "common/stopwatch.h"
#include "host/state.h"
#include "run/scenario/director.h"

/* How soon a scenario sees what a player has done, and the least rest between such reviews. */
#define REST_S 1.0
/* No more than a town can catch up on. */
#define HOLD_S 0.25

struct Directing {
    Server *server;
    Director *director;
    Id reviewed_seq;         /* The next command's, when a review was last asked for. */
    double began_s, ended_s; /* Of the director's latest spell of work. */
    bool slow;               /* The last spell took too long to hold the clock for. */
    bool holding;
};

Directing *directing_new(Server *server)
{
    return memory_copy(&(Directing){.server = server, .director = director_new()},
                       sizeof(Directing));
}

void directing_free(Directing *directing)
{
    director_free(directing->director);
    free(directing);
}

int directing_socket(const Directing *directing)
{
    return director_socket(directing->director);
}

static bool is_busy(const Directing *directing)
{
    return directing_socket(directing) >= 0;
}

/* A cue and its commands are journalled as one, so that a crash cannot part them. */
static void advance(Directing *directing)
{
    Server *server = directing->server;
    World *world = server->town->world;
    Id first = world->command_log.rows.next_id;
    if (!is_busy(directing))
        directing->began_s = stopwatch_s();
    Error error;
    if (!director_advance(directing->director, world, &error))
        log_line("%s", error.text);
    if (!is_busy(directing)) {
        directing->ended_s = stopwatch_s();
        directing->slow = directing->ended_s > directing->began_s + HOLD_S;
        directing->holding = false;
    }
    if (world->command_log.rows.next_id != first)
        saving_record(server);
}

double directing_advance(Directing *directing, double now_s)
{
    const World *world = directing->server->town->world;
    if (is_busy(directing))
        advance(directing);
    if (is_busy(directing) || directing->reviewed_seq == world->command_log.rows.next_id)
        return INFINITY;
    if (now_s < directing->ended_s + REST_S)
        return directing->ended_s + REST_S;
    directing->reviewed_seq = world->command_log.rows.next_id;
    director_request_review(directing->director);
    advance(directing);
    return INFINITY;
}

void directing_follow_tick(Directing *directing)
{
    if (!director_note_tick(directing->director, directing->server->town->world))
        return;
    directing->holding = !directing->slow;
    advance(directing);
}

double directing_hold_until_s(const Directing *directing)
{
    return directing->holding ? directing->began_s + HOLD_S : 0;
}

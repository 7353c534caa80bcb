/* What players see of each other, and the frames that carry it. */
#include "base/luck.h"
#include "common/stopwatch.h"
#include "host/persistence/saving.h"
#include "host/sessions/sessions.h"
#include <string.h>

#define PING_S 10.0
#define FRAME_S 0.1

enum {
    CURSORS_MAX = 16,
    CURSOR_EVERY_FRAMES = 3,
    PINGS_MAX = 8,
    FLUSH_EVERY_CLIENTS = 250,
};

typedef VEC(ServerRow) ServerRows;

void presence_point(Session *session, const CursorMessage *cursor)
{
    Point at = {clamp(cursor->x_m, -MAP_LIMIT_M, MAP_LIMIT_M),
                clamp(cursor->y_m, -MAP_LIMIT_M, MAP_LIMIT_M)};
    session->pointer = (Pointer){cursor->shown, at, stopwatch_s()};
}

/* Drops those that are over, and this player's. */
static void drop_pings(Server *server, const char *player)
{
    size_t kept = 0;
    FOR_EACH (ping, &server->pings) {
        if (ping->until_s > stopwatch_s() && strcmp(ping->player, player) != 0)
            server->pings.items[kept++] = *ping;
    }
    server->pings.count = kept;
}

void presence_ping(Server *server, const Session *session, Point at)
{
    if (server->pings.count == PINGS_MAX)
        server->pings.items[0].until_s = 0;
    drop_pings(server, session->name);
    Ping ping = {.id = ++server->last_ping, .at = at, .until_s = stopwatch_s() + PING_S};
    memcpy(ping.player, session->name, sizeof ping.player);
    vec_push(&server->pings, ping);
}

static int compare_by_latest_move(const void *a, const void *b)
{
    const Session *first = *(Session *const *)a, *second = *(Session *const *)b;
    return first->pointer.moved_s != second->pointer.moved_s
               ? COMPARE(second->pointer.moved_s, first->pointer.moved_s)
               : COMPARE(first->id, second->id);
}

static void renew_cursors(Server *server)
{
    VEC(Session *) pointing = {0};
    FOR_EACH (each, &server->sessions) {
        (*each)->pointer_sent.shown = false;
        if ((*each)->pointer.shown && !(*each)->muted)
            vec_push(&pointing, *each);
    }
    vec_sort(&pointing, compare_by_latest_move);
    for (size_t i = 0; i < pointing.count && i < CURSORS_MAX; i++)
        pointing.items[i]->pointer_sent = pointing.items[i]->pointer;
    vec_free(&pointing);
}

static ServerRows list_presence(Server *server)
{
    if (server->frames++ % CURSOR_EVERY_FRAMES == 0)
        renew_cursors(server);
    drop_pings(server, "");
    ServerRows rows = {0};
    FOR_EACH (each, &server->sessions) {
        const Session *session = *each;
        if (!session->viewer || session->dismissed)
            continue;
        PlayerRow player = {session->id, session->name, (int)session->role, session->muted};
        vec_push(&rows, (ServerRow){LAYER_player, .as.player = player});
        if (session->pointer_sent.shown)
            vec_push(&rows,
                     (ServerRow){LAYER_cursor,
                                 .as.cursor = {session->id, {&session->pointer_sent.at, 1}}});
    }
    FOR_EACH (ping, &server->pings)
        vec_push(&rows,
                 (ServerRow){LAYER_ping, .as.ping = {ping->id, ping->player, {&ping->at, 1}}});
    FOR_EACH (forecast, &server->motion_forecasts)
        vec_push(&rows, (ServerRow){LAYER_motion,
                                    .as.motion = {forecast->motion, .forecast = forecast->words}});
    return rows;
}

/* Returns whether any client got a frame, or is owed one. */
static bool send_frames(Server *server, bool fresh)
{
    ServerRows rows = list_presence(server);
    ServerStatus status = {server->controls.paused ? 0 : server->controls.ticks_per_s,
                           saving_warning(server),
                           rows.items,
                           rows.count,
                           server->speedometer.slowed_ticks_per_s,
                           fresh};
    double began_s = stopwatch_thread_s();
    views_update(server->views, server->town->world, &status);
    double listed_s = stopwatch_thread_s();

    /* Whoever comes first has first call on the frame's budget, so that changes hands. */
    size_t count = server->sessions.count, first = luck_mix((uint64_t)server->frames) % count;
    bool news = false;
    for (size_t i = 0; i < count; i++) {
        Session *session = server->sessions.items[(first + i) % count];
        if (!session->viewer || session->dismissed)
            continue;
        bool idle = fresh || net_is_idle(session->connection);
        server->outgoing.count = 0;
        if (idle && viewer_frame(session->viewer, &server->outgoing))
            net_send(server->net, session->connection, &server->outgoing);
        news |= !idle || server->outgoing.count;
        if (i % FLUSH_EVERY_CLIENTS == FLUSH_EVERY_CLIENTS - 1)
            net_flush(server->net);
    }
    server->listing_s += listed_s - began_s;
    server->framing_s += stopwatch_thread_s() - listed_s;
    vec_free(&rows);
    return news;
}

void presence_send_fresh_frames(Server *server)
{
    if (server->sessions.count)
        send_frames(server, true);
}

double presence_send_frames(Server *server, double now_s)
{
    if (server->sessions.count == 0)
        return INFINITY;
    /* Whatever has woken a server that was at rest may have changed what clients see. */
    if (server->frames - server->news_frame > VIEWS_SETTLE_FRAMES || server->pings.count)
        server->news_frame = server->frames;
    if (now_s >= server->next_frame_s) {
        if (send_frames(server, false))
            server->news_frame = server->frames;
        bool late = now_s > server->next_frame_s + FRAME_S / 2;
        server->next_frame_s = (late ? now_s : server->next_frame_s) + FRAME_S;
    }
    return server->frames - server->news_frame > VIEWS_SETTLE_FRAMES ? INFINITY
                                                                     : server->next_frame_s;
}

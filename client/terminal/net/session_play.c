/* What a player sends through a session, and reads from it. */
#include "client/terminal/net/session.h"
#include "common/stopwatch.h"
#include <math.h>

/* Vehicles stop rather than run on when frames stay away. */
#define LONGEST_GUESS_S 1.0

bool session_send(Session *session, const Message *message)
{
    if (session->state != SESSION_JOINED)
        return false;
    connection_send(session->connection, message);
    return true;
}

int64_t session_command(Session *session, const char *name, Arguments arguments, bool preview)
{
    int64_t id = ++session->commands_sent;
    Message message = {MESSAGE_command, .as.command = {id, name, arguments, preview}};
    if (!session_send(session, &message))
        return 0;
    if (!preview)
        unanswered_add(&session->unanswered, &message);
    return id;
}

void session_point(Session *session, const Point *at)
{
    CursorMessage was = session->cursor;
    session->cursor = at ? (CursorMessage){true, at->x, at->y} : (CursorMessage){0};
    session->cursor_moved |= was.shown != session->cursor.shown || was.x_m != session->cursor.x_m ||
                             was.y_m != session->cursor.y_m;
}

const TownRow *session_town(const Session *session)
{
    static const TownRow unknown = {.warning = ""};
    const TownRow *town = replica_first(&session->replica, LAYER_town);
    return town ? town : &unknown;
}

const TableMessage *session_table(const Session *session, const ResultMessage *result)
{
    bool came = session->table && session->table->as.table.id == result->id;
    return came ? &session->table->as.table : NULL;
}

const char *session_player(const Session *session)
{
    const PlayerRow *player = replica_find(&session->replica, LAYER_player, session->player_id);
    return player ? player->name : session->name;
}

double session_tick(const Session *session)
{
    double since_s = fmin(stopwatch_s() - session->frame_at_s, LONGEST_GUESS_S);
    const TownRow *town = session_town(session);
    double ticks_per_s =
        town->slowed_ticks_per_s > 0 ? town->slowed_ticks_per_s : (double)town->ticks_per_s;
    return (double)session->replica.tick + since_s * ticks_per_s;
}

const Point *session_bounds(const Session *session)
{
    return session->welcome->as.welcome.bounds.items;
}

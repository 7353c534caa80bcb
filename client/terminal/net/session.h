/* client/terminal/net/session.h
 *
 * A player's stay on a server: it says hello, joins under a name, and keeps the replica up to
 * date. A lost connection is opened again, and commands that had no result are sent again; the
 * server applies each once. The caller drives it by asking for events. Read the fields freely;
 * change none.
 */
#pragma once
#include "client/terminal/net/connection.h"
#include "client/terminal/net/identity.h"
#include "client/terminal/net/unanswered.h"
#include "protocol/replica.h"

typedef enum {
    SESSION_JOINING,
    SESSION_JOINED,
    SESSION_LOST,    /* It tries again, for as long as it is asked for events. */
    SESSION_REFUSED, /* For good: kicked, banned, a link that has ended, another version. */
} SessionState;

typedef struct {
    const Link *link;
    const char *name;
    Connection *connection;
    SessionState state;
    double join_by_s;
    Error trouble; /* Why it is lost or refused. */
    Error warning; /* Why the identity is not stored, or empty. */
    Identity identity;
    Message *welcome; /* The latest; NULL before the first. */
    Message *result, *table;
    Replica replica; /* Outlives a lost connection, until the next has joined. */
    double frame_at_s;
    int64_t player_id; /* This connection's row in the player, and the cursor, layer. */
    Role role;         /* As of now; the welcome has only the link's. */
    double retry_at_s, retry_gap_s;

    Identity visit;
    int64_t commands_sent;
    Unanswered unanswered;
    double give_up_at_s; /* On those. */
    ResultMessage given_up;

    CursorMessage cursor;
    bool cursor_moved;
    double cursor_due_s;
} Session;

typedef enum {
    EVENT_NONE,
    EVENT_JOINED, /* The replica is empty again: send the view and the card. */
    EVENT_FRAME,
    EVENT_RESULT,
    EVENT_ENDED,
} EventKind;

typedef struct {
    EventKind kind;
    size_t bytes;                /* Of a frame. */
    const ResultMessage *result; /* Good until the next event. */
} Event;

/* Connects and joins, or fails within seconds and leaves nothing to close. A warning goes to
 * standard error. The session borrows the link and the name. */
bool session_open(Session *session, const Link *link, const char *name, Error *error);
void session_close(Session *session);

/* Gives what has already arrived, without sleeping. */
Event session_next(Session *session);
/* Sleeps until there may be an event, for `timeout_s` at most and never for long. */
void session_wait(Session *session, double timeout_s);

/* Sends a view, an inspect or an ask message. Fails unless joined. */
bool session_send(Session *session, const Message *message);
/* Shows the others where the player points, or nowhere for NULL. Call it as often as you like. */
void session_point(Session *session, const Point *at);
/* Returns the id that the result will carry, or 0. Unless it is a preview or the session is
 * refused, a result comes, if only to say that the server stayed away. */
int64_t session_command(Session *session, const char *name, Arguments arguments, bool preview);

/* All zero until the first frame. */
const TownRow *session_town(const Session *session);
/* The table that came with the result, or NULL. */
const TableMessage *session_table(const Session *session, const ResultMessage *result);
/* The name as the town spells it. */
const char *session_player(const Session *session);
/* The tick to draw: the last frame's, carried on at the town's speed. */
double session_tick(const Session *session);
/* The roads' bounding box, as its south-west and north-east corners. */
const Point *session_bounds(const Session *session);

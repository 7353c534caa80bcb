/* server/host/state.h
 *
 * The parts of a running server. Private to host/, and to the simulation thread.
 */
#pragma once
#include "host/server.h"
#include "net/net.h"
#include "sim/sim.h"
#include "store/keeper.h"
#include "view/views.h"

/* A connection that has shown a good token. */
typedef struct {
    Connection *connection;
    int64_t id;
    Role role;
    char name[PLAYER_NAME_SIZE];
    Viewer *viewer; /* NULL until it joins. */
    bool dismissed; /* It is being closed, and what it says is ignored. */
} Session;

/* An applied command whose sender has not been told, because it is not yet safe on disk. */
typedef struct {
    Session *session; /* NULL once it has gone. */
    int64_t request;
    Id seq;
    bool needs_snapshot;
    char summary[sizeof(Outcome){0}.summary];
} Receipt;

struct Server {
    Town *town;
    Sim *sim;
    Net *net;
    Keeper *keeper;
    Views *views;
    Passes passes;
    int wake, signals;
    char *town_name;
    Token town_id;
    Point centre;

    Controls controls;
    NetEvents events;
    VEC(Session *) sessions; /* In order of id. */
    int64_t last_session;
    VEC(Receipt) receipts;

    double snapshot_every_s;
    double next_tick_s, next_frame_s, next_snapshot_s, snapshot_began_s;
    bool changed; /* Since the last snapshot began. */
    KeeperStatus disk;
    Error snapshot_error; /* Empty unless the last one failed. */
};

/* Deals with everything that clients have sent. */
void sessions_receive(Server *server);
/* Lets go of the sessions of a Net that has stopped. */
void sessions_end(Server *server);
void sessions_send_frames(Server *server);
void session_reply(Server *server, Session *session, ResultMessage result);

/* Runs a command and has it journalled, or refuses it. */
void saving_run_command(Server *server, Session *session, int64_t request, const Command *command);
/* Takes the keeper's news, and acknowledges what is now safe. */
void saving_collect(Server *server);
/* Starts a snapshot if one is due. Returns when to ask again. */
double saving_schedule(Server *server, double now_s);
/* Stops the keeper and writes the last snapshot. */
bool saving_finish(Server *server, Error *error);

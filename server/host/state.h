/* server/host/state.h
 *
 * The parts of a running server. Private to host/, and to the simulation thread.
 */
#pragma once
#include "host/directing.h"
#include "host/relay/relay.h"
#include "host/server.h"
#include "host/speedometer.h"
#include "net/net.h"
#include "run/runner.h"
#include "store/disk_writer.h"
#include "view/streaming/views.h"

enum {
    PENDING_ACKS_MAX = 4096
};

/* What someone has shown, from which the access tables say what they may do. */
typedef struct {
    Id link;
    Id player;      /* 0 until they join. */
    bool owns_name; /* A host link also joins under the names of others. */
} Credentials;

typedef struct {
    bool shown;
    Point at;
    double moved_s;
} Pointer;

/* A connection that has said hello. */
typedef struct {
    Connection *connection;
    int64_t id;
    Credentials credentials;
    Role role;
    bool muted;
    char name[PLAYER_NAME_SIZE];
    char key[KEY_MAX_BYTES + 1];
    bool has_visit;
    SecretHash visit;
    Pointer pointer, pointer_sent; /* As last heard, and as the others have it. */
    Viewer *viewer;                /* NULL until it joins. */
    bool dismissed;                /* It is being closed, and what it says is ignored. */
} Session;

/* An applied command whose sender has not been told, because it is not yet safe on disk. */
typedef struct {
    Session *session; /* NULL once it has gone. */
    int64_t request;
    Exchange *exchange; /* Instead, for a page: its response is ready. */
    uint64_t entry;     /* The disk writer's. */
    bool needs_snapshot;
    char *summary;
} PendingAck;

typedef struct {
    int64_t id;
    char player[PLAYER_NAME_SIZE];
    Point at;
    double until_s;
} Ping;

typedef struct QueryJob QueryJob;

struct Server {
    Town *town;
    AccessList access;
    Runner runner;
    const Site *site;
    Net *net;
    DiskWriter *disk_writer;
    Views *views;
    Relays *relays;
    int wake, signals;
    char *town_name;
    Point centre;
    Token http_session_key;

    Controls controls;
    Speedometer speedometer;
    NetEvents events;
    VEC(Session *) sessions; /* In order of id. */
    size_t joined;
    int64_t last_session, last_ping, frames;
    int64_t news_frame; /* The last that had anything to send. */
    VEC(PendingAck) pending_acks;
    VEC(Ping) pings;
    VEC(QueryJob *) query_jobs; /* In the order in which they were asked for. */
    Directing directing;
    Bytes outgoing;              /* Room to encode a message in. */
    double listing_s, framing_s; /* Processor time spent on what all share, and on each client. */
    double longest_round_s;
    unsigned snapshots_put_off;

    double snapshot_every_s;
    double next_tick_s, next_frame_s, next_snapshot_s, snapshot_began_s, saved_s;
    Id unrecorded_seq; /* The first command that the disk writer has not been given. */
    bool changed;      /* Since the last snapshot began. */
    DiskWriterStatus disk;
    Error snapshot_error; /* Empty unless the last one failed. */
};

/* Deals with everything that clients have sent. */
void sessions_receive(Server *server);
/* Lets go of the sessions of a Net that has stopped. */
void sessions_end(Server *server);
void session_send(Server *server, Session *session, Message message);
/* `words` are the summary or the refusal. */
void session_reply(Server *server, Session *session, int64_t request, bool ok, const char *words);
void session_dismiss(Server *server, Session *session, CloseCode code, const char *reason);

void admission_greet(Server *server, Session *session, const NetEvent *opening);
/* Brings a joined session into line with the access tables, dismissing it if need be. */
void admission_review(Server *server, Session *session);
/* The row of a token's link, also of one that `borough link` has just made, or NO_ROW. */
Row admission_find_link(Server *server, const char *token);
/* Gives the role as of now, or the reason why there is none. Returns 0 or the code to close with.
 */
CloseCode admission_judge(const World *world, Credentials credentials, Role *role, Error *error);
/* Each fills in the words, and returns the code to close with. */
CloseCode admission_refuse_banned(Error *error);
CloseCode admission_refuse_link(const World *world, Row link, Error *error);
bool is_host_link(const World *world, Id link);

/* Gives a session its name, or tells it why not. */
void joining_hear(Server *server, Session *session, const JoinMessage *request);

/* Previews, answers, runs or refuses a command, and sees that its sender is told. */
void requests_hear(Server *server, Session *session, const CommandMessage *message);

/* Refuses a LAB_COMMAND, or sees that it is answered: now, or by a child process. */
bool query_queue_ask(Server *server, Session *session, const CommandMessage *message,
                     const Command *command, Error *error);
/* Starts those whose turn has come, and sends what is ready. */
void query_queue_advance(Server *server);
/* Calls off a session's. */
void query_queue_forget(Server *server, const Session *session);
/* Calls them all off, and waits for their processes. */
void query_queue_end(Server *server);

void presence_point(Session *session, const CursorMessage *cursor);
void presence_ping(Server *server, const Session *session, Point at);
/* Sends the frames if they are due. Returns when to call again. */
double presence_send_frames(Server *server, double now_s);

/* Answers the pages that are waiting, for a short while. Returns when to call again. */
double pages_answer(Server *server);
void metrics_write(const Server *server, Text *out);

/* A trouble with the disk that is fit for guests to know, or empty. The log has its cause. */
const char *saving_warning(const Server *server);
/* Whether another command may be run. */
bool saving_has_room(const Server *server, Error *error);
/* Has the commands and the access list's changes since the last call journalled as one. Returns the
 * entry to wait for. */
uint64_t saving_record(Server *server);
/* Takes the disk writer's news, and acknowledges what is now safe. */
void saving_collect(Server *server);
/* Starts a snapshot if one is due. Returns when to ask again. */
double saving_schedule(Server *server, double round_began_s, double now_s);
/* Stops the disk writer and writes the last snapshot. */
bool saving_finish(Server *server, Error *error);

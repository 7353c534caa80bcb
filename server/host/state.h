/* server/host/state.h
 *
 * The parts of a running server. Private to host/, and to the simulation thread.
 */
#pragma once
#include "host/access/access_list.h"
#include "host/speedometer.h"
#include "net/net.h"
#include "net/site.h"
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
    bool needs_stop; /* Of `advance`. */
    char *summary;
} PendingAck;

typedef struct {
    int64_t id;
    char player[PLAYER_NAME_SIZE];
    Point at;
    double until_s;
} Ping;

/* How a scenario's queries are keeping up with the clock. All zero at first. */
typedef struct {
    Id reviewed_seq;         /* The next command's, when a review was last asked for. */
    double began_s, ended_s; /* Of the director's latest spell of work. */
    bool slow;               /* The last spell took too long to hold the clock for. */
    bool holding;
} Directing;

typedef struct {
    Id motion;
    char *words;
    bool asked;
} MotionForecast;

typedef struct QueryJob QueryJob;
typedef struct Relays Relays;
typedef struct Server Server;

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
    VEC(MotionForecast) motion_forecasts;
    Directing directing;
    Bytes outgoing;              /* Room to encode a message in. */
    double listing_s, framing_s; /* Processor time spent on what all share, and on each client. */
    double trials_owed_s; /* Until when the sketches that were tried have used their share. */
    double longest_round_s;
    unsigned snapshots_put_off;

    double snapshot_every_s;
    double next_tick_s, next_frame_s, next_snapshot_s, snapshot_began_s, saved_s;
    Id unrecorded_seq; /* The first command that the disk writer has not been given. */
    bool changed;      /* Since the last snapshot began. */
    DiskWriterStatus disk;
    Error snapshot_error; /* Empty unless the last one failed. */
};

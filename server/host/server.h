/* server/host/server.h
 *
 * A town being served. The thread that calls server_run is the simulation thread: it alone touches
 * the world, and the network and the disk writer reach it through their queues.
 */
#pragma once
#include "host/access/access_list.h"
#include "host/relay/options.h"
#include "net/site.h"
#include "store/rotation.h"

typedef struct Server Server;

enum {
    SPEED_NOT_GIVEN = -1
};

typedef struct {
    const Site *site;       /* It must outlive the server. */
    int ticks_per_s;        /* From the command line, or SPEED_NOT_GIVEN. */
    int config_ticks_per_s; /* From a config file, likewise. */
    int threads;
    double snapshot_every_s;
    const RelayList *relays;
    BackupPlan backups;
} ServerOptions;

typedef struct {
    LinkText host, invite;
} Links;

/* Has the links' tokens safe in the save before it returns. The caller has blocked
 * the signals that stop the server, and `signals` becomes readable when one comes. */
Server *server_start(Town *town, const ServerOptions *options, int signals, Links *links,
                     Error *error);
/* Serves until a signal, then saves and frees the server. */
bool server_run(Server *server, Error *error);

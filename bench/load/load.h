/* bench/load/load.h
 *
 * Many players of one server. The crowd looks around and chats, and only counts the frames that it
 * gets. The witnesses keep whole replicas, time what they see, and never stall or reconnect. The
 * first witness is the host, who builds; the second watches the building site. The last of the
 * crowd are entrepreneurs, who each found a company and keep changing its settings.
 */
#pragma once
#include "base/geometry.h"
#include "base/luck.h"
#include "bench/load/line.h"
#include "common/text.h"
#include "protocol/replica.h"

enum {
    BUILDER,
    ONLOOKER,
    WITNESSES = 10,
};

typedef struct Load Load;
typedef VEC(double) Samples;

typedef struct {
    Load *load;
    uint32_t index;
    Line line;
    bool joined, stalled;
    Point at, velocity_m_per_s;
    double width_m;
    Replica replica;
    int64_t last_chat, last_road; /* The latest commands whose effects it has seen. */
} Client;

/* A message that the server sent. */
typedef struct {
    uint32_t client, size;
} Delivery;

typedef VEC(Delivery) Deliveries;

struct Load {
    Url url;
    const char *host_token, *invite_token;
    int commands_per_s, roads_per_s, entrepreneurs;
    Luck luck;
    int poller;
    VEC(Client) clients;    /* The witnesses, then the crowd. */
    size_t joined, awaited; /* Clients, and results. */
    Box town;
    Point site;
    size_t roads;
    Samples sent_s; /* By command id. */
    int64_t last_chat, last_road;

    /* Since the phase began. */
    Samples acknowledged_s, seen_s;
    Deliveries deliveries;
};

void client_connect(Client *client);
void client_disconnect(Client *client);
void client_stall(Client *client, bool stalled);
void client_read(Client *client);
/* Moves its viewport on by so long. */
void client_look(Client *client, double passed_s);
void client_chat(Client *client);
void client_build(Client *client);
void client_found(Client *client);
void client_open_page(Client *client, BusinessPage page, int64_t company);
void client_manage(Client *client);
/* For a witness, as the answers are longer than the crowd keeps. */
void client_study(Client *client);

/* The server's own figures, from /metrics. */
typedef struct {
    double at_s, ticks, wanted_ticks_per_s, population, vehicles;
    double network_s, listing_s, framing_s, process_s, resident_bytes;
} Reading;

Reading reading_take(const Load *load);

/* The processor time that a plain write() for each delivery takes, over as many connections. */
double plain_write_s(const Deliveries *deliveries, size_t connections);

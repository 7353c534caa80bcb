/* server/world/network.h
 *
 * The roads as vehicles see them, derived from nodes and links by world_settle.
 *
 * A *chain* is the links from one junction to the next, however many curves lie between. A *road*
 * is one direction of a chain, and holds *lanes*. A *junction* is one node or several: those too
 * close for a vehicle to wait between them are merged, so that it is crossed in one go. A *turn*
 * leads through a junction from the end of one road to the start of another.
 *
 * Indexes change with every edit. What lasts, and is saved, is a road's key: its first leg. An edit
 * derives afresh only what lies round the links that were lifted or laid, and copies the rest.
 */
#pragma once
#include "base/geometry.h"
#include "schema/signal_plan.h"
#include "schema/tables.h"

struct World;

#define NO_INDEX UINT32_MAX

enum {
    /* A ferry takes vehicles on for so long, or for half the time between its sailings. */
    BOARDING_S = 90
};

/* One link of a chain. */
typedef struct {
    Row link;
    Leg leg; /* In the chain's direction. */
    uint32_t chain;
    double start_m; /* From the chain's first node. */
} Step;

typedef struct {
    uint32_t first_step, step_count;
    Row nodes[2];
    uint32_t junctions[2];
    float trims_m[2];
    double length_m;   /* Node to node. */
    bool minor;        /* Its links are of TIER_MINOR. */
    bool inner;        /* It lies within a merged junction, and has no roads. */
    uint32_t roads[2]; /* Along it and against it, or NO_INDEX. */
} Chain;

typedef struct {
    uint32_t first_turn, turn_count;
    uint32_t usual_ms; /* At the limit, with the usual wait at its end. */
    uint32_t delay_ms; /* From the congestion table; see routing_set_delay. */
    uint32_t to;       /* Junctions. */
    uint32_t from;
    Leg key;
    uint8_t users;         /* A bit for each VehicleKind that may drive it, */
    uint8_t only_to_reach; /* and for those that may only to reach an address. */
    bool has_cycle_lane, has_reserved_lane;

    uint8_t lane_count;
    uint8_t rank; /* Higher has priority. */
    uint32_t first_lane;
    float length_m; /* Of its lanes, which are never too short for a vehicle. */
    float limit_m_per_s;
    /* Its first lane's place round each junction. Further lanes count down at its end, and up at
     * its start. */
    uint32_t end_port, start_port;
    uint32_t cycle_ticks,
        plan;           /* As its junction's, or NO_INDEX; here so as to spare a look there. */
    uint16_t green;     /* A bit for each of the signal plan's states. */
    uint16_t headway_s; /* Between its sailings, if it is a ferry. */
    uint8_t sign;       /* At its end. */
    bool must_stop, in_ring, minor;
    bool passes_minor; /* Only minor ways join it at its end, and they give way. */
    bool meets_ferry;  /* It is no ferry, but one leaves from its end. */
    bool backward;
    uint32_t chain;
    Id congestion;
    uint32_t parked; /* Vehicles at its kerb, while Network.occupied. */
    /* A hash of all that gives an offset and a lane on it their meaning; and one of that, and of
     * every way off it. An edit that leaves them be need not disturb its vehicles. */
    uint32_t shape_hash, exits_hash;
} Road;

/* In rising order of priority. */
typedef enum {
    TURN_ROUND,
    TURN_ACROSS, /* Over the oncoming traffic. */
    TURN_KERB,
    TURN_STRAIGHT,
} TurnSide;

typedef struct {
    uint32_t to;
    uint32_t cost_ms;
    Leg to_key;
    float length_m, speed_m_per_s;
    uint16_t lanes; /* A bit for each lane from which it may be made. */
    uint8_t side;
    uint8_t users; /* Those of both roads whom no ban or barrier stops. */
} Turn;

/* Three or more roads that some may not drive one after another. */
typedef struct {
    uint32_t first, count; /* In Network.banned_roads. */
    uint8_t users;
} BannedRun;

typedef struct {
    Row node; /* That with the lowest id. */
    Point at;
    Control control;
    uint32_t first_entry, entry_count; /* In Network.entries. */
    uint32_t first_exit, exit_count;   /* In Network.roads. */
    uint32_t plan;                     /* In Network.plans, for signals. */
    uint32_t cycle_ticks;
    uint64_t rules_hash; /* A hash of its bans, its barriers and whatever else shapes its turns. */
} Junction;

/* Where a road meets its junctions: the middle of its lanes, and the way that they run. */
typedef struct {
    Pose start, end;
} RoadEnds;

/* A lane's vehicles are listed from its head, nearest the junction, to its tail. Behind them come
 * those that have been cleared to enter it, and are still on their way. */
typedef struct {
    Row head, tail;
    Row first_cleared, last_cleared;
    int32_t used_dm; /* By both, apart from those cleared to leave it. */
    uint8_t kind;
    int16_t side_cm;
} Lane;

typedef struct {
    bool stale;
    VEC(Step) steps;
    VEC(Chain) chains;
    VEC(Junction) junctions;
    VEC(Road) roads;    /* In order of the junction that they leave. */
    VEC(RoadEnds) ends; /* By road. */
    VEC(uint32_t) entries;
    VEC(Turn) turns;
    VEC(BannedRun) banned_runs;
    VEC(uint32_t) banned_roads;
    VEC(Lane) lanes;
    VEC(SignalPlan) plans;
    bool has_cycle_lanes;

    bool occupied;   /* The lanes and the vehicles' caches match the vehicle table. */
    bool all_routed; /* It is known that no vehicle awaits a route. */
} Network;

void network_build(struct World *world);
/* Takes the memory for the next build now. Fresh pages would cost a city's first edit a third of
 * its time; later ones reuse the network before. */
void network_reserve_spare(struct World *world);
void network_free(Network *network);
/* Call just before the vehicle table closes up its rows. */
void network_renumber_vehicles(struct World *world);

/* The road with this key, or NO_INDEX. */
uint32_t network_road(const struct World *world, Leg key);
/* The turn from a road to that with this key, or NO_INDEX. */
uint32_t network_turn(const Network *network, uint32_t road, Leg to_key);

/* Its cost, less what it only seems to take. */
uint32_t turn_true_ms(const Turn *turn);

/* One of the roads that end at it. */
static inline Road *junction_entry(const Network *network, const Junction *junction, uint32_t index)
{
    return &network->roads.items[network->entries.items[junction->first_entry + index]];
}

/* The node at its start (0) or its end (1). */
static inline Row road_node(const Network *network, const Road *road, int end)
{
    return network->chains.items[road->chain].nodes[end != road->backward];
}

static inline uint32_t ferry_boarding_s(const Road *ferry)
{
    return ferry->headway_s / 2 < BOARDING_S ? ferry->headway_s / 2u + 1 : BOARDING_S;
}

/* Whether the road has green at a tick, and for how many more ticks its signal stays as it is. */
typedef struct {
    bool green;
    uint32_t for_ticks;
    uint32_t since_green_ticks; /* While every approach has red; otherwise UINT32_MAX. */
} Aspect;

Aspect network_aspect(const Network *network, const Road *road, int64_t tick);

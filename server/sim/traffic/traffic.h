/* server/sim/traffic/traffic.h
 *
 * A tick of traffic is one flat pass over every vehicle, which lists the few that need more. Each
 * event has an owner, a road or a junction. Handlers of different owners touch different data, so
 * owners are shared among threads; each owner's events run in order of id. Private to sim/.
 */
#pragma once
#include "sim/tally.h"
#include "sim/traffic/router.h"

enum {
    CHUNK_ROWS = 2048,
    /* A vehicle that has stood this long takes part in the search for gridlock. */
    WAITING_TICKS = 10,
};

/* Slower than this is standing still. */
#define STANDING_M_PER_S 0.5f

typedef enum {
    EVENT_GOAL,    /* It has arrived, or is through a junction. By road. */
    EVENT_LOOK,    /* It might change lane, or pull out. By road. */
    EVENT_ENTER,   /* It is through a junction. By that junction. */
    EVENT_ASK,     /* It is near a junction. By that junction. */
    EVENT_WAITING, /* It has stood for WAITING_TICKS. */
    EVENT_END,     /* It has arrived, or squeezed through. */
    EVENT_KINDS
} EventKind;

typedef struct {
    Row vehicle;
    union {
        uint32_t owner;
        uint32_t shown; /* For EVENT_WAITING, which has no owner. */
    };
} Event;

typedef VEC(Event) Events;

/* The events of CHUNK_ROWS rows. Threads write neighbouring chunks, so each has its own lines. */
typedef struct {
    Events events[EVENT_KINDS];
    uint32_t on_road;
    char padding[64];
} Chunk;

/* A vehicle as those behind it saw it when the tick began. */
typedef struct {
    float rear_m, speed_m_per_s;
} Seen;

/* A driver who is to stop for walkers or a barrier, and where. */
typedef struct {
    Row vehicle;
    float edge_m;
} Hold;

/* Threads and scratch space. */
typedef struct {
    Pool *pool;
    int threads;
    Router routers[POOL_MAX_THREADS];
    VEC(Seen) seen; /* By row plus one, so that NO_ROW is an open road. */
    VEC(Chunk) chunks;
    size_t chunks_used;
    VEC(Hold) holds;  /* In this tick, in order of row. */
    VEC(Row) arrived; /* In this tick, in order of id. */
} Traffic;

void traffic_free(Traffic *traffic);

/* The systems, in their order. */
void following_advance(Traffic *traffic, World *world, Tally *tally);
void lanes_change(Traffic *traffic, World *world);
/* Lists in `arrived` the vehicles at the end of their routes. The caller must park or remove each
 * before the next system. */
void crossing_finish(Traffic *traffic, World *world);
void gridlock_watch(Traffic *traffic, World *world);
void junctions_admit(Traffic *traffic, World *world);
void congestion_learn(Traffic *traffic, World *world);

typedef struct {
    Traffic *traffic;
    World *world;
} Pass;

/* NULL while there are so few vehicles that they are moved sooner than a thread is woken. */
Pool *traffic_pool(const Traffic *traffic);

typedef void EventHandler(World *world, Row vehicle);

typedef struct {
    EventKind kind;
    EventHandler *handler;
} EventStep;

/* Takes each step in turn for each owner. The steps must have the same kind of owner. */
void events_handle(Traffic *traffic, World *world, const EventStep *steps, size_t count);

/* Visits events in order of id, on this thread. */
#define FOR_EVENTS(event, traffic, kind)                                                           \
    for (size_t chunk_index = 0; chunk_index < (traffic)->chunks_used; chunk_index++)              \
        FOR_EACH (event, &(traffic)->chunks.items[chunk_index].events[kind])

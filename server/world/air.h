/* server/world/air.h
 *
 * The airspace's indexes and invariants, and what it has lately announced. No result depends on
 * the order of anything here.
 */
#pragma once
#include "base/approach.h"
#include "base/box_index.h"
#include "base/heap.h"
#include "common/error.h"
#include "schema/tables.h"

struct World;

/* An agent as the search for encounters reads it, in one cache line. */
typedef struct {
    Flight flight;
    int64_t boxed_tick;
} AirSlot;

typedef struct {
    Id agent;
    IdList encounters; /* Some may have left the register. */
} AirTenant;

typedef struct {
    AirEventKind kind;
    Id agents[2]; /* The lower id first; the second is 0 if the first is lost. */
    int64_t tick;
    double time_s, distance_m;
    Vector at;
} AirEvent;

/* An event of this tick. Its agents may be gone by the tick's end, so it keeps who they were. */
typedef struct {
    AirEvent event;
    Id encounter;
    Pilot pilots[2];
    size_t owners[2], names[2]; /* In Air.words. */
} Announcement;

enum {
    AIR_RECENT_EVENTS = 1024
};

typedef struct {
    VEC(AirSlot) slots;
    VEC(AirTenant) tenants; /* By slot. */
    IdList free_slots;
    BoxIndex boxes; /* Of slots. */
    IdList found;   /* Scratch. */
    Map agent_ids;  /* Of outside agents, by agent_key. */
    Map owned;      /* How many each owner has, by agent_key with no name. */
    Heap due;       /* Encounters by encounter_due_tick; those that are gone are skipped. */
    Map risk_ids;   /* By node. */

    VEC(Announcement) announced;
    VEC(char) words;
    VEC(AirEvent) recent; /* A ring, for clients: event N, from 0, is at N % AIR_RECENT_EVENTS. */
    uint64_t event_count;
} Air;

/* Verifies the airspace's loaded tables, and builds their indexes. */
bool air_open(struct World *world, Error *error);
bool air_check(const struct World *world, Error *error);
void air_free(Air *air);

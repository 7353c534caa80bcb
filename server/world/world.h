/* server/world/world.h
 *
 * A town: its tables, and indexes that can all be rebuilt from them. A World is a value with no
 * globals behind it, used by one thread at a time. Whoever changes it calls world_settle before
 * anyone else looks.
 */
#pragma once
#include "base/grid.h"
#include "base/heap.h"
#include "base/luck.h"
#include "schema/rules.h"
#include "world/air.h"
#include "world/graph.h"
#include "world/history.h"
#include "world/network.h"
#include "world/railway.h"
#include "world/rule_table.h"
#include "world/table.h"
#include "world/transit_indexes.h"

/* Rises whenever the same save and commands would give another hash. */
enum {
    SIMULATION_VERSION = 2
};

/* What a driver owes a district. */
typedef struct {
    Id household; /* 0 for an outsider. */
    Row district;
    Category category;
    uint32_t cents;
} Charge;

typedef struct World {
#define TABLE(name, Type, ...) Type##Table name;
#include "schema/tables.def"
#undef TABLE

    Rules *rules;
    RoadGraph graph;
    Network network;
    Network spare_network; /* Only memory, in which the next is built. */
    struct Routing *routing;
    struct Pool *helpers; /* Lent for road works to be shared among threads, or NULL. */
    Air air;
    Railway railway;
    TransitIndexes transit;
    Grid link_grid, building_grid, area_grid;
    Map stock_ids;        /* By company and good. */
    Heap agenda;          /* Persons by until_tick; an entry that no longer matches is skipped. */
    Heap dispatches;      /* Shipments by depart_tick. */
    Map plot_ids;         /* By plot_key. */
    Heap departures;      /* Trips by depart_tick. */
    Heap outsiders_due;   /* Those who are not driving, likewise. */
    Map walk_ids;         /* By person, */
    Map traveller_ids;    /* as is this. */
    Heap crossings_due;   /* Halts at zebras and signals, by when drivers must know of them, */
    IdList crossings_now; /* and those that have come due. */
    Map immunity_ids;     /* By person and disease. */
    Map journey_sum_ids;  /* By journey_sum_key. */
    Map link_traffic_ids; /* By leg. */
    Map shutdown_ids;     /* By building. */
    Grid car_park_grid;
    Map parked;          /* How many cars take up each parking_key. */
    VEC(Charge) charges; /* Of this tick, and paid before it ends. */

    /* Where roads, buildings or areas have changed since a viewer last emptied this. */
    VEC(Box) edits;
} World;

/* A world of empty tables, to be loaded and then given to world_open. */
World *world_new(void);
/* A town with its rules and its clock, and nothing on the map. NULL if the rules are bad. */
World *world_begin(const RuleBook *rules, int64_t seed, uint32_t founders, Error *error);
/* Sets the first day again, for another number of founders. */
void world_begin_clock(World *world, uint32_t founders);
/* Verifies loaded tables and builds their indexes. After a failure, only free the world. */
bool world_open(World *world, Error *error);
/* A copy of the tables and the rules alone, for another thread to hash or save. */
World *world_copy_tables(const World *world);
void world_free(World *world);

typedef struct {
    TableSize tables[TABLES];
} WorldSize;

/* world_copy_tables in three steps, of which the second is slow and may run on any thread. */
WorldSize world_size(const World *world);
World *world_make_room(const WorldSize *size);
void world_copy_into(World *copy, const World *world);

/* Brings indexes up to date and closes up removed rows, after which rows may have moved. */
void world_settle(World *world);
void world_note_edit(World *world, Box box);

Table *world_table(const World *world, TableId table);

static inline int64_t world_tick(const World *world)
{
    return world->world.tick[0];
}

static inline uint32_t world_day(const World *world)
{
    return world->world.day[0];
}

static inline int64_t world_seed(const World *world)
{
    return world->world.seed[0];
}

/* Luck for a decision that is made once a day. */
static inline Luck luck_today(const World *world, const char *purpose, uint64_t key)
{
    return luck_for(world_seed(world), purpose, key, world_day(world));
}

/* Minutes since midnight. */
static inline uint32_t world_minute(const World *world)
{
    return (uint32_t)((uint64_t)world->world.day_tick[0] * 1440 / world->world.day_ticks[0]);
}

static inline uint32_t world_ticks_into_hour(const World *world)
{
    return (uint32_t)((uint64_t)world->world.day_tick[0] * 24 % world->world.day_ticks[0] / 24);
}

/* Whether this is the first tick of an hour. */
static inline bool world_hour_begins(const World *world)
{
    return world_ticks_into_hour(world) == 0;
}

static inline double ticks_in(const World *world, double minutes)
{
    return minutes * world->world.day_ticks[0] / 1440;
}

/* When it is, or was, so many minutes past the last midnight. */
static inline int64_t tick_today(const World *world, double minute)
{
    return world_tick(world) - world->world.day_tick[0] + (int64_t)ticks_in(world, minute);
}

/* Turns a rate or a small chance by the year into one by the day. */
static inline double per_day(const World *world, double per_year)
{
    return per_year / world->rules->clock.days_per_year;
}

/* The share of a gap that closes in a day, at a rate by the year which may be over 1. */
static inline double share_per_day(const World *world, double per_year)
{
    return least(per_day(world, per_year), 1);
}

/* Counted from 0. */
static inline uint32_t world_year(const World *world)
{
    return world_day(world) / (uint32_t)world->rules->clock.days_per_year;
}

/* Whether today is the last day of a year. */
static inline bool year_ends(const World *world)
{
    return (world_day(world) + 1) % (uint32_t)world->rules->clock.days_per_year == 0;
}

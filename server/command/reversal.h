/* server/command/reversal.h
 *
 * Taking deeds back, from their relics. Private to command/.
 *
 *     Rollback rollback = {world};
 *     ...for each deed, newest first: reversal_open, reversal_check, reversal_apply...
 *     rollback_end(&rollback);
 *
 * Whatever costs as much as the town is large, such as deriving the road network, is done once for
 * a series of deeds, not once for each.
 */
#pragma once
#include "command/handlers.h"
#include "sim/people/census.h"
#include "sim/roads/reachability.h"
#include "sim/roads/road_works.h"

typedef struct {
    Id own_id;
    TableId table;
    Id id;
    Change change;
    Row was;                    /* In Reversal.old, if the relic holds the whole row as it was. */
    const char *before, *after; /* Its images, which point into the relic table. */
} Relic;

typedef struct {
    Id deed;
    bool forced; /* By the host: neither a door on a road nor a lack of money keeps the deed. */
    World *old;  /* Only tables, of the rows as they were; their ids mean nothing. */
    VEC(Relic) relics;
    Map touched;         /* One more than each relic's position, by table and id. */
    bool tables[TABLES]; /* Those that it has relics of. */
    bool roads_as_left;  /* Found by the check: its roads can be put back exactly. */
    bool tracks_as_left; /* Likewise. */
} Reversal;

/* What is still to be done for the deeds that have been taken back so far. */
typedef struct {
    World *world;
    Id road_deed; /* The last, while road works are under way. */
    RoadWorks works;
    Reachability before;
    Box relaid_box;
    Map relaid;      /* Links, by id, whose doors may have to move. */
    IdList reopened; /* Links that are back after a demolition. */
    VEC(Box) surroundings;
    Census households; /* Taken when first needed. */
    bool restaff, replan;
} Rollback;

/* `firsts` is from relics_by_deed. False if the deed has no relics, or damaged ones. Free it either
 * way. */
bool reversal_open(Reversal *reversal, const World *world, Id deed, const Map *firsts,
                   Error *error);
void reversal_free(Reversal *reversal);

/* Within a rollback, this comes before the check. It may settle the world. */
void rollback_prepare(Rollback *rollback, const Reversal *reversal);
bool reversal_check(Reversal *reversal, const World *world, Error *error);
/* These two are for one that has just passed its check. Only an open deed has a refund. */
void reversal_refund(const Reversal *reversal, World *world);
/* Leaves the deed with no relics. */
void reversal_apply(const Reversal *reversal, Rollback *rollback);
/* Leaves the world settled. */
void rollback_end(Rollback *rollback);

static inline const Relic *reversal_find(const Reversal *reversal, TableId table, Id id)
{
    uint32_t position = map_get(&reversal->touched, map_key(table, id));
    return position ? &reversal->relics.items[position - 1] : NULL;
}

/* Its first relic of this table and change, or NULL. */
const Relic *reversal_first(const Reversal *reversal, TableId table, Change change);
/* By how much the deed raised one of the row's numbers. */
double relic_rise(const Relic *relic, const char *column);
/* Writes the row as it was, under its old id if it is gone. */
Row relic_put_back(const Relic *relic, World *world);

/* The parts of a reversal, a file each: nodes, links and bans; */
bool roads_can_reverse(Reversal *reversal, const World *world, Error *error);
void roads_reverse(const Reversal *reversal, Rollback *rollback);
void roads_end_works(Rollback *rollback);
/* tracks and stations; */
bool tracks_can_reverse(Reversal *reversal, const World *world, Error *error);
void tracks_reverse(const Reversal *reversal, World *world);
/* taxes, budgets, loans and gifts; */
bool budget_can_reverse(const Reversal *reversal, const World *world, Error *error);
void budget_reverse(const Reversal *reversal, Rollback *rollback);
/* car parks; */
bool car_parks_can_reverse(const Reversal *reversal, const World *world, Error *error);
void car_parks_reverse(const Reversal *reversal, World *world);
/* stops, lines and timetables; */
bool lines_can_reverse(const Reversal *reversal, const World *world, Error *error);
void lines_reverse(const Reversal *reversal, World *world);
/* and closures, whose refund is the share of their time that is still to come. */
bool closures_can_reverse(const Reversal *reversal, const World *world, Error *error);
double closures_share_left(const Reversal *reversal, const World *world);
void closures_reverse(const Reversal *reversal, Rollback *rollback);

/* Moves those in the relics into an empty building: the company with its stock, cash and staff, the
 * school with its pupils, and the households. */
void occupiers_return(const Reversal *reversal, Rollback *rollback, Row building);

/* For a deed that opened a school, or changed its level or its curriculum. They pass over any
 * other. */
bool school_can_reverse(const Reversal *reversal, const World *world, Error *error);
void school_reverse(const Reversal *reversal, Rollback *rollback);

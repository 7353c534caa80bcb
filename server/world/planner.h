/* server/world/planner.h
 *
 * What riders plan on: the runs around one day, and the walks between stops and the streets. It is
 * a cache, which sim/travel/riding/planner.h fills and reads. Times are ticks from that day's
 * start.
 */
#pragma once
#include "base/heap.h"
#include "base/map.h"
#include "base/raptor/raptor.h"
#include "schema/tables.h"

/* A stop is planned once more for each line that has changes of its own there. */
typedef struct {
    Id stop, line; /* The line is 0 for all others. */
    Point at;
    uint32_t reach; /* The furthest that people walk to it, as a cost of the foot graph. */
    bool edge;
} PlannedStop;

/* A stop on a link at a node. Costs are from the stop. */
typedef struct {
    uint32_t stop, node_cost, link_cost;
    Row node, link;
    float along_m;
} StopLink;

typedef struct {
    Id id;
    float along_m; /* From the course's start. */
} PlannedCall;

/* The stops in reach of a node, with costs of the foot graph for their times. */
typedef struct {
    size_t count;
    StopWalk items[];
} NodeStops;

/* All else that it depends on. */
typedef struct {
    uint64_t changes, road_changes;
    int64_t day, midnight, day_ticks;
    double reach_m, change_m, change_s, wait_s, walk_m_per_s;
} PlannerStamp;

typedef struct RidePlanner {
    PlannerStamp stamp;
    TripIndex trips;
    VEC(PlannedStop) stops;
    VEC(PlannedCall) calls;           /* As the trips' are. */
    VEC(uint32_t) edges, stations;    /* The stops at the map's edge, and those off the street. */
    Map stop_indexes;                 /* By stop and line, and one more. */
    VEC(StopLink) links;              /* In order of node. */
    uint32_t *first_link;             /* By node, and one more. */
    _Atomic(NodeStops *) *node_stops; /* By node, from whichever thread first wants it; or NULL. */
    uint32_t node_count;
    /* By cell of the map: a bit for each part of the day in which a stop in reach has a run, and
     * one for a station in reach. */
    Map served;
    double edge_places; /* On the day's runs that come from beyond the map. */
} RidePlanner;

/* Scratch space for one thread. */
typedef struct RideSearch {
    Raptor raptor;
    StopWalks starts, ends, flooded;
    size_t walked_starts;         /* The rest are cycled. */
    VEC(uint32_t) costs, visited; /* By node; and the nodes that have one. */
    VEC(uint32_t) slots;          /* By stop: one more than its place in the walks being found. */
    Heap heap;
} RideSearch;

/* Leaves it empty. */
void planner_clear(RidePlanner *planner);
void ride_search_free(RideSearch *search);

/* server/world/railway.h
 *
 * What is derived from the tracks: which meet at each node, where they cross roads, and which train
 * holds each. world_settle brings the first two up to date, and with them the level_crossing table.
 */
#pragma once
#include "base/grid.h"
#include "base/heap.h"
#include "common/error.h"
#include "schema/tables.h"

struct World;

/* Where a level crossing lies on one link, or on one track. */
typedef struct {
    Id way, crossing;
    double along_m,
        half_m; /* From the way's from_node to its middle, and from there to each end. */
} CrossingSpot;

typedef struct {
    const CrossingSpot *items;
    size_t count;
} CrossingSpots;

typedef struct {
    VEC(CrossingSpot) spots; /* In order of way, and along it. */
    Map firsts;              /* One more than the position of each way's first. */
} CrossingIndex;

/* The part of a road that is on a level crossing. An end that is in a junction is infinite. */
typedef struct {
    uint32_t road;
    float from_m, to_m;
} CrossedRoad;

typedef struct {
    bool stale;
    Grid grid;
    VEC(uint32_t) first_legs; /* By node row, and one more. */
    VEC(Leg) legs;

    CrossingIndex on_links, on_tracks;
    VEC(CrossedRoad) crossed_roads;
    VEC(Row) barred;  /* In this tick, the level crossings that are not open. */
    Heap walkers_due; /* Halts at level crossings, by leave_tick or sooner. */

    bool occupied;               /* The next two match the train table. */
    VEC(struct TrainPath) paths; /* By row. */
    IdList holders;              /* By block. */
    IdList foreseen;             /* Likewise, as scratch space that is left empty. */
    IdList reported;             /* See sim/rail/trains.h. */
} Railway;

/* Needs the road network to be up to date. */
void railway_build(struct World *world);
/* Its first part, which is enough for track_near and track_node_legs. */
void railway_index_tracks(struct World *world);
void railway_free(Railway *railway);
CrossingSpots crossings_on(const CrossingIndex *index, Id way);

/* As in check.h. The first needs no index. */
bool railway_check_tracks(const struct World *world, Error *error);
bool railway_check_trains(const struct World *world, Error *error);

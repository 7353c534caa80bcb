/* server/sim/roads/run.h
 *
 * A run of links, which is what a player means by a road: those from one junction or dead end to
 * the next. Everything here needs the graph to be up to date.
 */
#pragma once
#include "world/roads.h"

typedef struct {
    Row link;
    bool against; /* It points the other way from the run's first. */
} RunLink;

typedef struct {
    RunLink *items;
    size_t count, capacity;
    double length_m;
} Run;

/* Starts with the link, and unless `whole` has no other. Free it with vec_free. */
Run run_through(const World *world, Row link, bool whole);

/* How far before a junction a map may put its signals and signs. */
#define GUARD_REACH_M 35.0

/* How many of a node's links have lanes for vehicles. */
size_t node_driven_arms(const World *world, Row node);
/* The first node where vehicles have a choice, along an arm and within `reach_m`, which is lowered
 * to its distance; or NO_ROW. */
Row junction_ahead(const World *world, const Arm *arm, double *reach_m);
/* The junction that signals at this node would belong to, if the node is on one of its approaches;
 * or NO_ROW. */
Row junction_guarded(const World *world, Row node);

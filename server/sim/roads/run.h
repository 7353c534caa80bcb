/* server/sim/roads/run.h
 *
 * A run of links, which is what a player means by a road: those from one junction or dead end to
 * the next. Everything here needs the graph to be up to date.
 */
#pragma once
#include "world/approaches.h"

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

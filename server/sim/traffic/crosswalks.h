/* server/sim/traffic/crosswalks.h
 *
 * Where walkers cross a carriageway. Signals keep fixed times, so a walk's waits are known when it
 * begins, and each crossing is a `walk_halt` row. While one lasts, the first driver in each lane
 * who can still stop is held before it. A road that nobody is crossing is never looked at.
 */
#pragma once
#include "sim/traffic/traffic.h"

/* A driver who would have to brake harder goes through, ahead of a walker or a barrier. */
#define FIRM_BRAKING 4.0f
#include "world/walk_costs.h"

/* What a walker finds at a node: signals if its junction has them, and otherwise its own. */
CrossingKind crosswalk_at(const World *world, Row node);
/* The first tick from this one at which signals let a walker start over one of the node's links. */
int64_t crosswalk_green_tick(const World *world, Row node, Row link, int64_t tick,
                             int64_t crossing_ticks);

/* The system. It fills Traffic.holds, for following_advance. */
void crosswalks_hold(Traffic *traffic, World *world);
/* For whoever adds to the holds after that. */
void holds_sort(Traffic *traffic);

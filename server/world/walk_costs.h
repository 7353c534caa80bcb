/* server/world/walk_costs.h
 *
 * How long walking takes, in whole milliseconds. Waits are the usual ones: a walk that has begun
 * has its own. All of this needs a settled world.
 */
#pragma once
#include "world/carriageways.h"

#define WALK_NEVER UINT32_MAX
/* Signals of a crossing's own let walkers start for this long in each cycle. */
#define INVITATION_S 6.0

static inline double crosswalk_cycle_s(const World *world)
{
    return 2.0 * (double)world->rules->traffic.green_s + INVITATION_S;
}

static inline bool node_has_junction_signals(const World *world, Row node)
{
    uint32_t junction = world->node.junction[node];
    return junction != NO_INDEX &&
           world->network.junctions.items[junction].control == CONTROL_SIGNALS;
}

/* From one end of a link to the other, or WALK_NEVER if walkers may not go that way. A path that
 * meets a road bears half of the wait to cross it, and a ferry's first link the wait to sail. */
uint32_t walk_leg_ms(const World *world, Row link, Leg leg);
/* To pass a node, or WALK_NEVER at a barrier. */
uint32_t walk_node_ms(const World *world, Row node);

double walk_m_per_s(const World *world, Row link);
/* Before a ferry sails from the start of this leg; 0 on any other. */
double walk_boarding_s(const World *world, Row link, Leg leg);
/* For a gap in the traffic, where there is no zebra or signal. */
double walk_gap_s(const World *world, Row link);

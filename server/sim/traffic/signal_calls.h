/* server/sim/traffic/signal_calls.h
 *
 * Priority at signals. A vehicle that would meet a red has its green held, or brought on once the
 * junction has cleared, until it is through. The plan then holds for a whole cycle.
 */
#pragma once
#include "world/course.h"

/* For a vehicle that has priority. It does nothing if there is no need. */
void signal_call_make(World *world, Row vehicle);
/* Before vehicles ask at junctions, in each tick. */
void signal_calls_advance(World *world);
Aspect signal_called_aspect(const World *world, const Road *road, Aspect planned);

/* What a road's signal shows now. */
static inline Aspect signal_aspect(const World *world, const Road *road)
{
    Aspect planned = network_aspect(&world->network, road, world_tick(world));
    return road->plan != NO_INDEX && world->signal_call.rows.count
               ? signal_called_aspect(world, road, planned)
               : planned;
}

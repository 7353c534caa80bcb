/* server/sim/travel/riding/stop_walks.h
 *
 * The walks from a point to all the stops near it, by the streets. A walk back is taken to be the
 * same.
 */
#pragma once
#include "sim/travel/walk_course.h"
#include "world/planner.h"

RideSearch *ride_search(Router *router);
/* Joins the planner's stops to the foot graph. */
void stops_join(RidePlanner *planner, const World *world);
/* Replaces the list with the stops that are within both their own reach and this one. */
void stop_walks_find(RideSearch *search, const RidePlanner *planner, const World *world,
                     Foothold from, double reach_m, StopWalks *walks);

static inline uint32_t walk_cost_of(const World *world, double metres)
{
    return cost_of_ms(metres / world->rules->travel.walk_m_per_s * 1000);
}

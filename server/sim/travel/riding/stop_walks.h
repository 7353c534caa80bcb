/* server/sim/travel/riding/stop_walks.h
 *
 * The walks from a point to all the stops near it, by the streets. A walk back is taken to be the
 * same.
 */
#pragma once
#include "sim/travel/walk_course.h"
#include "world/planner.h"

/* People walk this much further to a station or a pier than to a stop in the street. */
#define STATION_REACH 2.0
#define SERVED_CELL_M 250.0

/* The bits of the planner's `served`. */
enum {
    DAY_PARTS = 30,
    STATION_NEAR = 1u << DAY_PARTS,
};

static inline int32_t served_cell(double metres)
{
    return (int32_t)floor(metres / SERVED_CELL_M);
}

static inline uint32_t served_at(const RidePlanner *planner, Point at)
{
    return map_get(&planner->served,
                   map_key((uint32_t)served_cell(at.x), (uint32_t)served_cell(at.y)));
}

RideSearch *ride_search(Router *router);
/* Joins the planner's stops to the foot graph. */
void stops_join(RidePlanner *planner, const World *world);
/* Replaces the list with the stops that people would walk to from here. */
void stop_walks_find(RideSearch *search, const RidePlanner *planner, const World *world,
                     Foothold from, StopWalks *walks);
/* Likewise, for those within a shorter reach. It remembers nothing, so suits points that are asked
 * once. */
void stop_walks_within(RideSearch *search, const RidePlanner *planner, const World *world,
                       Foothold from, double reach_m, StopWalks *walks);

static inline uint32_t walk_cost_of(const World *world, double metres)
{
    return cost_of_ms(metres / world->rules->travel.walk_m_per_s * 1000);
}

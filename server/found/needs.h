/* server/found/needs.h
 *
 * The buildings that a population needs, and how far a map's meet that.
 */
#pragma once
#include "sim/economy/labour.h"

/* Room to grow, and for the buildings' sizes not fitting the need exactly. */
#define SPARE 1.2
/* A mapped place is left shut if its trade could not give each this many jobs. */
#define PLACE_LEAST_JOBS 3.0
/* A workplace with more places than this may be too large for the town. */
#define GREAT_HALL_PLACES 120.0

/* In reachable buildings, by building_places. Homes of both kinds count under BUILDING_HOUSE. Both
 * figures must be met. */
typedef struct {
    int64_t places[BUILDING_KINDS], buildings[BUILDING_KINDS];
} BuildingNeeds;

static inline bool needs_lack(const BuildingNeeds *lacking, BuildingKind kind)
{
    return lacking->places[kind] > 0 || lacking->buildings[kind] > 0;
}

/* Reads only the world's rules. */
BuildingNeeds needs_of(const World *world, uint32_t population);
/* What is left of that after the world's buildings; negative where they are more than enough. */
BuildingNeeds needs_unmet(const World *world, uint32_t population);
/* The need that a building can meet: BUILDING_HOUSE for any home, and BUILDING_KINDS if it is out
 * of its users' reach. */
BuildingKind need_met_by(const World *world, Row building);

/* How many live in a mapped home of its size, on average; 0 for any other building. */
double home_usual_residents(const World *world, Row building);

/* server/found/inhabitants.h
 *
 * The first households, with their companies and schools.
 */
#pragma once
#include "base/progress.h"
#include "world/world.h"

/* What a population needs in reachable buildings, by building_places. Homes of both kinds count
 * under BUILDING_HOUSE. Both figures must be met. */
typedef struct {
    int64_t places[BUILDING_KINDS], buildings[BUILDING_KINDS];
} BuildingNeeds;

/* Reads only the world's rules. */
BuildingNeeds inhabitants_needs(const World *world, uint32_t population);
/* Moves exactly this many people, at least one, into a world that meets their needs, and whose
 * graph is built. */
void inhabitants_settle(World *world, uint32_t population, Progress *progress);

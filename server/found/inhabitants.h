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
/* The schools that so many founders grew up with: from 0 in a hamlet to 1 in a city. */
double inhabitants_learning(uint32_t population);
/* Sets each process's `untrained` to the jobs that it will have, which careers are drawn by. */
void inhabitants_plan_careers(World *world, uint32_t population);

/* server/found/inhabitants.h
 *
 * The first households, with their companies and schools.
 */
#pragma once
#include "found/tracts.h"
#include "sim/economy/market.h"

/* How many of so many founders are of these ages, and of an age to work. */
double inhabitants_aged(const Rules *rules, uint32_t population, int from_years, int until_years);
double inhabitants_working(const Rules *rules, uint32_t population);
/* Moves exactly this many people, at least one, into a world that meets their needs, and whose
 * graph is built. `tracts` is NULL without a census. */
void inhabitants_settle(World *world, uint32_t population, Tracts *tracts, Progress *progress);
/* The rows of the buildings that count, in the order that a small town takes them up: where a map
 * has far more homes than people, they gather loosely round its middle. */
Heap inhabitants_rank(const World *world, bool (*counts)(const World *world, Row building));
/* Keeps no more than so many of the buildings: those nearest to anybody's home. */
void inhabitants_keep_nearest(const World *world, Rows *buildings, size_t count);
/* The schools that so many founders grew up with: from 0 in a hamlet to 1 in a city. */
double inhabitants_learning(uint32_t population);
/* Sets each process's `untrained` to the jobs that it will have, which careers are drawn by. */
void inhabitants_plan_careers(World *world, uint32_t population);

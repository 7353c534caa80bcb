/* tests/unit/route_audit.h
 *
 * Holds the router to a plain Dijkstra's search. bench/routes does so on whole cities.
 */
#pragma once
#include "world/routing.h"

/* Dijkstra's: the least cost from a vertex to each. The caller frees the list. */
uint32_t *plain_costs_from(const Digraph *graph, const Costs *costs, uint32_t source);

/* For each profile, routes from one random vertex to so many others, by whatever is prepared and
 * then with all of it. Both must take the same arcs, at Dijkstra's cost. Adds the routes that exist
 * to `found`. */
bool route_audit(World *world, Luck *luck, int targets, size_t *found, Error *error);

/* server/sim/economy/player_premises.h
 *
 * The empty premises that a player's company could open in, and which of them suit its trade best.
 */
#pragma once
#include "sim/economy/market.h"

/* The floor of a building that is put up for a process. */
/* All the empty premises, for the caller to free. */
Rows premises_vacant(const World *world);
/* Whether a building was made for a process, or can be converted. */
bool premises_can_house(const World *world, const ProcessRules *process, Row building);
/* Whether its buyers come in person, mostly to the nearest counter: those for food and care do. */
bool sells_over_counter(const World *world, const ProcessRules *process);
/* The residents within a short walk of a building, shared with the rivals that are as near. */
double premises_neighbours(const World *world, const ProcessRules *process, Row building);
/* Whether too few live near it for a trade that sells over a counter. */
bool premises_are_remote(const World *world, const ProcessRules *process, Row building);
/* The best of those for a process, by their land, their size and, for a shop, their place. Failing
 * that, one to convert; or NO_ROW, and then a new building is needed. It is never a remote one. */
Row premises_best(const World *world, const ProcessRules *process, const Rows *vacant);

/* server/sim/economy/player_founding.h
 *
 * Where a player's company opens, what that costs, and the stake that a new firm starts with.
 */
#pragma once
#include "sim/economy/investing.h"

/* The stake that this player's next firm would have. */
double stake_offered_cents(const World *world, const char *player);
/* What a new company gains by the method and the equipment that it begins with. */
double first_productivity(const World *world, const ProcessRules *process);
/* The shifts a day that a new company has buyers for. `building` may be NO_ROW. */
double first_custom(const World *world, const ProcessRules *process, Row building);

/* The floor of a building that is put up for a process. */
double new_premises_m2(const World *world, const ProcessRules *process);
/* All the empty premises, for the caller to free. */
Rows premises_vacant(const World *world);
/* Whether a building was made for a process, or can be converted. */
bool premises_can_house(const World *world, const ProcessRules *process, Row building);
/* The best of those for a process, by their land, their size and, for a shop, their place. Failing
 * that, one to convert; or NO_ROW, and then a new building is needed. */
Row premises_best(const World *world, const ProcessRules *process, const Rows *vacant);
/* Winning its first custom, and converting the building or, for NO_ROW, putting one up. */
double opening_price_cents(const World *world, const ProcessRules *process, Row building);
/* What the bank would lend a new firm there, beside its stake. */
double first_credit_cents(const World *world, const ProcessRules *process, Row building);

/* Opens it as their firm or as a further site of that, and pays. An empty name is made up. */
Row player_open_company(World *world, const char *player, Row process, Row building,
                        const char *name, double price_cents);

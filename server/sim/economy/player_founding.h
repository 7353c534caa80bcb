/* server/sim/economy/player_founding.h
 *
 * What it costs to open a player's company, and the stake that a new firm starts with.
 */
#pragma once
#include "sim/economy/investing.h"
#include "sim/economy/player_premises.h"

/* The stake that this player's next firm would have. */
double stake_offered_cents(const World *world, const char *player);
/* What a new company gains by the method and the equipment that it begins with. */
double first_productivity(const World *world, const ProcessRules *process);
/* The shifts a day that a new company has buyers for. `building` may be NO_ROW. */
double first_custom(const World *world, const ProcessRules *process, Row building);

/* Winning its first custom, and converting the building or, for NO_ROW, putting one up. */
double opening_price_cents(const World *world, const ProcessRules *process, Row building);
/* What the bank would lend a new firm there, beside its stake. */
double first_credit_cents(const World *world, const ProcessRules *process, Row building);

/* Opens it as their firm or as a further site of that, and pays. An empty name is made up. */
Row player_open_company(World *world, const char *player, Row process, Row building,
                        const char *name, double price_cents);

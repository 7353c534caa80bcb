/* server/sim/economy/player_returns.h
 *
 * What a player's choices for a company can be expected to bring, for previews and advice. Nothing
 * in the simulation reads these.
 */
#pragma once
#include "sim/economy/investing.h"

/* Its share of the custom of its trade. */
double company_custom_share(const World *world, Row own);
/* What a shift's goods cost it for each unit of their quality, over what they cost its trade. */
double company_relative_cost(const World *world, Row row);
/* What goods of a grade would cost it for their quality, over what its goods do now. */
double grade_relative_cost(const World *world, Row row, Grade grade, double level);

/* In a day, at today's prices: the pay that it saves or, for advertising, the profit that it adds.
 */
double investment_return_cents(const World *world, Row row, Investment kind);
/* Whether it can be made now, and would soon earn its price. */
bool investment_pays(const World *world, Row row, Investment kind);
/* Such as "5% more from each worker, which saves about $30 a day". The caller frees it. */
char *investment_text(const World *world, Row row, Investment kind);

/* server/sim/economy/investing.h
 *
 * What a player can buy for a company: a better method, equipment, custom, and courses for its
 * staff. None of it counts towards their wealth, except by the profit that it brings.
 */
#pragma once
#include "sim/economy/player_spending.h"
#include "sim/people/census.h"

/* The share of the custom that it has paid to reach which a company counts on selling to. */
#define CUSTOM_PLANNED_FOR 0.5

/* What a shift's output of a process sells for in town. */
double shift_sales_cents(const World *world, const ProcessRules *process);
/* The price of winning buyers for so many shifts a day. */
double custom_price_cents(const World *world, const ProcessRules *process, double shifts);

double investment_price_cents(const World *world, Row company, Investment kind);
/* By what share it raises the company's output or, for advertising, its custom. */
double investment_gain(const World *world, Row company, Investment kind);
static inline bool has_invested(const World *world, Row company, Investment kind)
{
    return world->company.invested[company] >> kind & 1;
}
/* The level that somebody on its staff needs for the next better method. */
double next_method_level(const World *world, Row company);
/* Pays for it, too. */
void company_invest(World *world, Row row, Investment kind);

double course_price_cents(const World *world);
/* The levels that one of a company's staff can expect from a course; 0 if they have been this year.
 */
double course_gain(const World *world, Row worker);
/* The caller pays. */
void course_attend(World *world, Row worker);
/* What a player's company pays on hiring someone whom another player has lately trained: the price
 * of those courses. So nobody gains by having others train their staff. */
double course_refund_cents(const World *world, Row person, Row company);

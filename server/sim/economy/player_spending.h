/* server/sim/economy/player_spending.h
 *
 * How a player's firm pays for what its player orders: from its means, then from their own cash,
 * and last with a loan. Without money, it is taken from their surplus, which may fall as far below
 * nothing as their stake is large.
 */
#pragma once
#include "sim/economy/entrepreneurs.h"

/* Its cash and stocks, as of now. */
double firm_means_cents(const World *world, Row head);
/* What the bank would still lend it. */
double firm_credit_left_cents(const World *world, Row head);
/* What its player would have left if it paid all its debts, its stake among them. */
double firm_own_funds_cents(const World *world, Row head);
/* The most that it can spend. */
double firm_budget_cents(const World *world, Row head);
/* How much of a sum it would have to borrow. */
double firm_loan_needed_cents(const World *world, Row head, double cents);
/* Finds a sum within its budget, which the caller then pays from the head's till. */
void firm_raise(World *world, Row head, double cents);
/* Finds a sum, and pays it to the outside. It is no cost of the day's trade. */
void firm_invest(World *world, Row head, double cents);

/* Returns a sum that it has raised and paid. */
void firm_take_back(World *world, Row head, Account from, int64_t cents);

/* So many years of the going wage. */
static inline double wage_years_cents(const World *world, double years)
{
    return per_year(world, world->world.wage_cents[0]) * years;
}

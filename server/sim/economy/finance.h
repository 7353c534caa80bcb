/* server/sim/economy/finance.h
 *
 * A company's profit, and its firm's reserve, loans, dividend and worth. Stocks count at what they
 * cost, and a company may be overdrawn by as much, so growth in stock is neither a loss nor a loan.
 */
#pragma once
#include "sim/economy/market.h"

/* What its plan costs it in a day, overheads included. */
double company_costs_cents(const World *world, Row company);
/* What it likes to have in hand. */
double company_reserve_cents(const World *world, Row company);
/* What its stock of one output, and all its stocks, have cost it, as of now. */
double company_output_cents(const World *world, Row company, const GoodAmount *output);
double company_stocks_cents(const World *world, Row company);
/* What it has in hand, its stocks included; negative if it cannot pay its way. */
static inline double company_means_cents(const World *world, Row company)
{
    return (double)world->company.cash_cents[company] + world->company.stock_cents[company];
}

/* Gives companies that have kept no books, but have a plan and stocks, the profit of usual ones. */
void finance_begin(World *world);
/* Works out each firm's means, credit and worth. */
void firms_appraise(World *world);
/* Pays its rates and interest, and works out the day's profit. */
void finance_close_day(World *world, Row row);
/* Each firm gathers its sites' cash, borrows or repays, and pays its owner. */
void firms_settle(World *world);

/* Pays back its loans, and after those its stake. */
void firm_repay(World *world, Row head, int64_t cents);
/* Whether suppliers will still send it anything. */
bool firm_can_order(const World *world, Row head);
/* What the head of a firm can spend on growing, from its cash and the bank's. */
double firm_can_spend_cents(const World *world, Row head);
/* Borrows what it lacks for that. Returns the loan. */
int64_t firm_finance(World *world, Row head, double cents);

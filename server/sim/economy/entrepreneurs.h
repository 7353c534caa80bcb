/* server/sim/economy/entrepreneurs.h
 *
 * Players who run a firm, and what they are worth. Each has one firm at a time, whose companies all
 * carry their name, and answers for its debts with their own cash.
 *
 * Without money, sums are still cents: work weighed at the outside's prices. They are shown as
 * shifts, and none can pass to anybody else.
 */
#pragma once
#include "sim/economy/market.h"

static inline bool company_is_players(const World *world, Row company)
{
    return world->company.player[company].size > 0;
}

/* Each gives NO_ROW if there is none. */
Row company_entrepreneur(const World *world, Row company);
/* The head of their firm. */
Row player_firm(const World *world, const char *player);
/* The same for each row of entrepreneur, in one pass. The caller frees them. */
Rows entrepreneurs_firms(const World *world);
/* Their row, which is added if need be. */
Row entrepreneur_enrol(World *world, const char *player);

static inline bool is_same_firm(const World *world, Row company, Row other)
{
    return company_head(world, company) == company_head(world, other);
}

/* The companies of a firm, its head first. The caller frees them. */
Rows firm_sites(const World *world, Row head);
/* Its cash, its stocks and what it is owed for loads on the road, less its debts, as of now. */
double firm_equity_cents(const World *world, Row head);
/* The daily profit that a player's company can be counted on for: one good day adds nothing. */
static inline double company_lasting_cents(const World *world, Row company)
{
    return least((double)world->company.proven_cents[company],
                 (double)world->company.profit_cents[company]);
}

/* What such a profit adds to a firm's worth. */
double goodwill_cents(const World *world, double lasting_cents);
/* Its equity and its goodwill. It may be negative. */
double firm_worth_cents(const World *world, Row head);
/* The most that may leave a player's firm by a dividend, a gift or a deal off the market's price:
 * nothing while it owes its stake, and never what it owes the bank. */
double firm_may_part_with_cents(const World *world, Row head);

/* What they have outside their firm, less what they owe. */
double entrepreneur_holdings_cents(const World *world, Row row);
/* As of now. It passes over all companies; entrepreneur.wealth_cents is that of midnight. */
double entrepreneur_wealth_cents(const World *world, Row row);
/* Keeps what another player has handed them, over or under its worth, out of their season's gain.
 */
void entrepreneur_note_gift(World *world, Row row, int64_t cents);
/* Their own cash goes to what their bankruptcies left unpaid. */
void entrepreneur_pay_debts(World *world, Row row);
/* They no longer have their firm, and the bank has lost this much on it. Unless they can make that
 * good, they are bankrupt. */
void entrepreneur_leave_firm(World *world, Row row, int64_t unpaid_cents);

/* Such as "$1,200" or, without money, "12 shifts". */
Sum worth_text(const World *world, double cents);

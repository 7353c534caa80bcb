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
Row entrepreneur_named(const World *world, const char *player);
Row company_entrepreneur(const World *world, Row company);
/* The head of their firm. */
Row player_firm(const World *world, const char *player);
/* Their row, which is added if need be. */
Row entrepreneur_enrol(World *world, const char *player);

/* The companies of a firm, its head first. The caller frees them. */
Rows firm_sites(const World *world, Row head);
/* Its cash, its stocks and what it is owed for loads on the road, less its debts, as of now. */
double firm_equity_cents(const World *world, Row head);
/* That, and some years of the profit that it has shown it can keep up. It may be negative. */
double firm_worth_cents(const World *world, Row head);
/* The most that may leave a player's firm by a dividend, a gift or a deal off the market's price:
 * nothing while it owes its stake, and never what it owes the bank. */
double firm_may_part_with_cents(const World *world, Row head);

/* As of now. It passes over all companies; entrepreneur.wealth_cents is that of midnight. */
double entrepreneur_wealth_cents(const World *world, Row entrepreneur);
/* Keeps what another player has handed them, over or under its worth, out of their season's gain.
 */
void entrepreneur_note_gift(World *world, Row entrepreneur, int64_t cents);

/* Such as "$1,200" or, without money, "12 shifts". */
Sum worth_text(const World *world, double cents);

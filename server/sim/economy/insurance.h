/* server/sim/economy/insurance.h
 *
 * Stocks are years of a company's costs, and are bought on an overdraft, so their whole loss would
 * ruin it. Insurers outside bear most of what a fire or a blight destroys.
 */
#pragma once
#include "sim/economy/market.h"

#define STOCKS_INSURED 0.9

/* For one that has lost this share of its stocks. Only the rest counts against its profit. */
static inline void company_claim_insurance(World *world, Row company, double share)
{
    double *held_cents = &world->company.stock_cents[company];
    int64_t cents = whole_cents(STOCKS_INSURED * share * *held_cents);
    amount_add(held_cents, (double)-pay(world, OUTSIDE, TILL(company), cents, MONEY_INVESTMENT));
}

/* server/sim/economy/pricing.h
 *
 * What a company's work costs, and what it asks. Its price lies between what its own costs call for
 * and what its trade's do, so a cheap maker both undercuts its rivals and earns more than they.
 */
#pragma once
#include "sim/economy/market.h"

/* What a shift by the common method costs it, in pay, supplies and equipment. */
double company_shift_cents(const World *world, Row company);
/* The part of its debt that bears interest: all but a stake. */
static inline int64_t company_loans_cents(const World *world, Row company)
{
    return whole_cents(
        (double)(world->company.debt_cents[company] - world->company.stake_cents[company]));
}

/* What it pays in a day whatever it makes: rent, rates and interest. */
double company_overhead_cents(const World *world, Row company);
/* What one unit of an output has cost it. */
double company_unit_cents(const World *world, Row company, const GoodAmount *output);
/* What it should ask for an output, at this percentage of the usual markup, or for 0 at its own. */
double company_price_cents(const World *world, Row row, const GoodAmount *output, int percent);
/* Moves what it asks for each output this share of the way to what it should. */
void company_set_prices(World *world, Row row, double share);
/* Sums up each process's companies in its row. */
void costs_survey(World *world);

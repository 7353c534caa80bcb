/* server/sim/economy/pricing.h
 *
 * What a company's work costs, and what it asks. Its price lies between what its own costs call for
 * and what its trade's do, so a cheap maker both undercuts its rivals and earns more than they.
 */
#pragma once
#include "sim/economy/market.h"

/* What a shift by the common method costs it, in pay, supplies and equipment. */
double company_shift_cents(const World *world, Row company);
/* What it pays in a day whatever it makes: rent, rates and interest. */
double company_overhead_cents(const World *world, Row company);
/* What one unit of an output has cost it. */
double company_unit_cents(const World *world, Row company, const GoodAmount *output);
/* Moves what it asks for each output this share of the way to what it should. */
void company_set_prices(World *world, Row company, double share);
/* Sums up each process's companies in its row. */
void costs_survey(World *world);

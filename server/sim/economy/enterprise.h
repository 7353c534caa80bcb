/* server/sim/economy/enterprise.h
 *
 * Companies are founded where demand outgrows those that there are, and by workers who think that
 * they can do better. They close when they lose money, or have nothing to do.
 */
#pragma once
#include "sim/economy/companies.h"
#include "sim/people/vacancies.h"
#include "sim/slice.h"

/* What rivals pay for a closing company's stock, as a share of its price. */
#define CLOSING_SALE_PRICE 0.8

void enterprise_close(World *world, Slice slice);
/* Closes companies, once rivals have bought their stock. */
void companies_wind_up(World *world, const Closure *closures, size_t count);
/* How long a company may be unable to pay its way. */
double company_patience_days(const World *world);
/* Whether its trade would lose more by its closing than it can bear in a day. */
bool company_is_needed(const World *world, Row company);
/* It also lets companies grow, and says which premises the town wants built. */
void enterprise_found(World *world);
/* Plans a company that has just opened for selling the work of this many shifts a day. */
void enterprise_begin(World *world, Row company, double shifts);
/* A company moves to the nearest empty premises, or else closes. A fire takes its stock. */
void company_lose_premises(World *world, Row company, Cause cause);

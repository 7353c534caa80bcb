/* server/sim/economy/planning.h
 *
 * What each company decides at midnight: tomorrow's work, its prices, its pay and its dividend.
 */
#pragma once
#include "sim/economy/companies.h"
#include "sim/slice.h"

/* Closes the day's counts of each good, and tells its makers what was asked for in vain. */
void goods_close_day(World *world);
/* Of what residents buy; 1 at founding. */
double price_index(const World *world);
void companies_plan(World *world, Slice slice);
/* Sets a company's work and staff from the demand that it expects. */
void company_plan_work(World *world, Row company_row, double efficiency);
/* The going wage, or without money the town's appetite, leans against unemployment. */
void wages_adjust(World *world);
/* Whether a worker comes late or not at all. */
bool is_kept_from_work(const World *world, Row worker);

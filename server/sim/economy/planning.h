/* server/sim/economy/planning.h
 *
 * What each company decides at midnight: tomorrow's work, its prices and its pay.
 */
#pragma once
#include "sim/economy/companies.h"
#include "sim/people/census.h"

void goods_count_makers(World *world);
/* Closes the day's counts of each good, and tells its makers what was asked for in vain. */
void goods_close_day(World *world);
/* Writes the going wage, and the index of what residents buy, in this row of `daily`. */
void prices_record(World *world, Row day);
void companies_plan(World *world, Slice slice);
/* Notes its quality, its best level and its pay. Returns the sum of their efficiency. */
double company_appraise_staff(World *world, Row row, Members staff);
/* Sets a company's work and staff from the demand that it expects. */
void company_plan_work(World *world, Row company_row, double efficiency);
/* As a share, when the districts were last counted. */
double town_unemployment(const World *world);
/* The going wage, or without money the town's appetite, leans against unemployment. */
void wages_adjust(World *world);
/* Whether a worker comes late or not at all. */
bool is_kept_from_work(const World *world, Row worker);

/* server/sim/economy/laws.h
 *
 * What the council's laws do. Each function that takes a level serves both the law in force and
 * the weighing of a motion.
 */
#pragma once
#include "sim/economy/money.h"
#include "sim/people/person.h"

static inline int law_percent(const World *world, Law law)
{
    return world->law.percent[law];
}

/* The workers' mean, which is first counted at the first midnight. */
static inline double town_efficiency(const World *world)
{
    return world->world.efficiency[0] > 0 ? world->world.efficiency[0] : USUAL_EFFICIENCY;
}

/* For a whole shift, in going wages. */
static inline double minimum_pay(const World *world, int percent)
{
    return percent / 100.0 * town_efficiency(world);
}

/* Whether nobody would take someone on at that pay whose shift is worth this, in going wages. */
static inline bool is_priced_out(const World *world, int percent, double worth)
{
    return minimum_pay(world, percent) > worth * (1 + world->rules->council.overpay_tolerance);
}

/* Imports cost this many times as much, and the port lets in as many times less. Exports fetch as
 * many times less. */
static inline double tariff_factor(const World *world)
{
    return 1 + law_percent(world, LAW_TARIFF) / 100.0;
}

/* The share of its dirt that a firm cleans up: as much as costs it less than the charge would. */
static inline double cleaned_share(const World *world, int percent)
{
    return least(percent / 100.0 / (2 * world->rules->council.cleaning_cost), 1);
}

/* The share of its staff's time that that takes. */
static inline double cleaning_time(const World *world, Row company, int percent)
{
    double cleaned = cleaned_share(world, percent);
    return least(company_process(world, company)->dirt * world->rules->council.cleaning_cost *
                     cleaned * cleaned,
                 0.5);
}

/* What is left of the dirt of one shift. */
static inline double dirt_under(const World *world, Row company, int percent)
{
    return company_process(world, company)->dirt * (1 - cleaned_share(world, percent));
}

static inline double company_dirt(const World *world, Row company)
{
    return dirt_under(world, company, law_percent(world, LAW_POLLUTION_CHARGE));
}

/* For one shift. */
double pollution_charge_cents(const World *world, Row company, int percent);
/* The most that a place in a home may let for in a day; infinite with no cap. */
double rent_cap_cents(const World *world, int percent);
/* What a day's trade by the port was worth before any duty. `flow` is today's or yesterday's. */
double dutiable_cents(const World *world, const int64_t *flow);
/* The port hands the day's duties to the districts, by their residents. */
void tariffs_close_day(World *world);

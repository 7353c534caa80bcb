/* server/sim/economy/methods.h
 *
 * What makes one company's hour of work yield more than another's: its method, its equipment and
 * its management. Research finds better methods, as far as the best worker can follow them, and
 * those who change jobs take them along.
 */
#pragma once
#include "sim/economy/laws.h"
#include "sim/economy/market.h"
#include "sim/people/census.h"
#include "world/great_works.h"

/* What a harbour or a depot adds to the making of goods, less the time that cleaning up takes. */
static inline double company_setting(const World *world, Row row)
{
    int charge = law_percent(world, LAW_POLLUTION_CHARGE);
    const GoodList *outputs = &company_process(world, row)->outputs;
    Row work = freight_work(world);
    bool ships = work_is_open(world, work) && outputs->count &&
                 !world->rules->good.items[outputs->items[0].good].service;
    return (ships ? work_factor(world, work, world->company.building[row]) : 1) *
           (charge ? 1 - cleaning_time(world, row, charge) : 1);
}

/* The share of a shortfall in pay that workers make up for by working slowly. */
#define SLACKING 0.8

/* The time that goods of a grade take, as a multiple of the usual. */
static inline double grade_time(const World *world, Grade grade)
{
    const EntrepreneursRules *rules = &world->rules->entrepreneurs;
    return grade == GRADE_USUAL ? 1 : grade == GRADE_PLAIN ? rules->plain_time : rules->fine_time;
}

/* The shifts by the common method that one shift of its staff's is worth. */
static inline double company_productivity(const World *world, Row row)
{
    const CompanyTable *company = &world->company;
    return company->method[row] * company->management[row] * company->equipped[row] *
           (1 - company->research[row]) * company_setting(world, row) *
           (1 - SLACKING * most(1 - company->pay[row], 0)) /
           grade_time(world, company->grade_today[row]);
}

/* Of goods of a grade, made by staff of this mean level. */
double quality_at(const World *world, const ProcessRules *process, double level, Grade grade);
/* The best method that someone of this level can follow. */
double method_limit(const World *world, double level);
/* How well a company that is new, or in new hands, turns out to be run. */
double management_draw(const World *world, Luck *luck);
/* What a company that opens today gains by the equipment that it can buy. */
double equipment_to_be_had(const World *world, const ProcessRules *process);
/* The method of the residents' companies in a process, weighed by their custom. A player begins
 * with it, as a resident begins with that of their last employer. */
double method_of_trade(const World *world, Row process);
/* A day's research, forgetting and wear. It comes before the day's effort is cleared. */
void methods_advance(World *world, Row row);

/* For one who leaves a company, and one who joins another and has yet to take up its trade. */
void method_remember(World *world, Row person, Row company);
void method_bring(World *world, Row row, Row company);

#include "command/remedy_finances.h"
#include "command/compose.h"
#include "command/deeds.h"
#include "sim/economy/economy.h"
#include "sim/economy/public_debt.h"
#include "sim/economy/upkeep.h"
#include "sim/life/happiness.h"
#include "world/budgets.h"
#include <string.h>

/* A tax mends a gap in the reserve over about this many days. */
#define MENDING_DAYS 20.0
/* Beyond this share of its credit, stopping the debt matters more than a low tax. */
#define PERILOUS_CREDIT_SHARE 0.8

enum {
    LEAST_TAX_PERCENT = 8,
    SUPPORT_TRIAL_DAYS = 2,
    SUPPORT_STEP_PERCENT = 25,
    MOST_SUPPORT_PERCENT = 200,
};

bool restore_budget(const World *world, Row district, Concern concern, Command *remedy)
{
    Service service = concern == CONCERN_NO_SCHOOL  ? SERVICE_SCHOOLS
                      : concern == CONCERN_RUN_DOWN ? SERVICE_UPKEEP
                                                    : SERVICE_SUPPORT;
    if (concern == CONCERN_SERVICES || budget_level(world, district, service) >= 1)
        service = budget_most_cut(world, district);
    return command_is_possible(
        world, compose_budget(remedy, district, service, budget_usual_percent(service)));
}

bool repair_works(const World *world, Row district, Command *remedy)
{
    double share = economy_of(world)->affords(world, district, repair_cost(world, district));
    return command_is_possible(
        world, compose_repair(remedy, district, share < 0.25 ? 100 : (int)(100 * least(share, 1))));
}

/* Support is paid at midnight, so a rise is judged no sooner than the next day's shopping. */
bool raise_support(const World *world, Row district, Command *remedy)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.district[row] == district_id(district) && deed_stands(world, row) &&
            world->deed.day[row] + SUPPORT_TRIAL_DAYS > world_day(world) &&
            strcmp(text_of(world, deed, command, row), "set_budget") == 0)
            return false;
    }
    double percent = least(world->district.support_percent[district] + SUPPORT_STEP_PERCENT,
                           MOST_SUPPORT_PERCENT);
    return !treasury_is_empty(world, district) &&
           command_is_possible(world,
                               compose_budget(remedy, district, SERVICE_SUPPORT, (int)percent));
}

bool refill_treasury(const World *world, Row district, Command *remedy)
{
    const DistrictTable *table = &world->district;
    double overdraft = (double)-table->treasury_cents[district],
           credit = (double)debt_credit_left_cents(world, district);
    return credit > overdraft &&
           command_is_possible(
               world, compose_loan(remedy, district,
                                   least(overdraft + table->outlay_cents[district], credit)));
}

double district_surplus_cents(const World *world, Row district)
{
    return (double)(world->district.treasury_cents[district] -
                    world->district.debt_cents[district]) -
           treasury_reserve_cents(world, district);
}

double balancing_tax_percent(const World *world, const bool *districts)
{
    double outlay = 0, income = 1, surplus = 0, reserve = 0;
    FOR_ROWS (row, &world->district) {
        if (!districts[row])
            continue;
        outlay += world->district.outlay_cents[row];
        income += world->district.income_cents[row];
        surplus += district_surplus_cents(world, row);
        reserve += treasury_reserve_cents(world, row);
    }
    double percent = clamp(100 * (outlay - surplus / MENDING_DAYS) / income, LEAST_TAX_PERCENT,
                           surplus > -0.75 * reserve ? HIGH_TAX_PERCENT - 1 : MOST_TAX_PERCENT);
    return economy_of(world)->fair_tax_percent(world, percent);
}

/* Below the tax that residents petition against. */
static double own_tax_percent(const World *world, Row district)
{
    bool own[DISTRICTS_MAX] = {0};
    own[district] = true;
    return least(balancing_tax_percent(world, own), HIGH_TAX_PERCENT - 1);
}

/* The tax that pays its costs and its interest, once it is near the end of its credit; or else 0.
 */
static double rescuing_tax_percent(const World *world, Row district)
{
    const DistrictTable *table = &world->district;
    if (district_is_insolvent(world, district))
        return MOST_TAX_PERCENT;
    if ((double)(table->debt_cents[district] - table->treasury_cents[district]) <=
        PERILOUS_CREDIT_SHARE * (double)treasury_credit_cents(world, district))
        return 0;
    double interest =
        debt_interest_cents(world, district, (double)debt_owed_cents(world, district));
    return least(ceil(100 * (table->outlay_cents[district] + interest) /
                      most(table->income_cents[district], 1)),
                 MOST_TAX_PERCENT);
}

bool fair_tax(const World *world, Row district, Command *remedy)
{
    if (rescuing_tax_percent(world, district) >= HIGH_TAX_PERCENT)
        return mend_finances(world, district, remedy);
    return command_is_possible(
        world, compose_tax(remedy, district, (int)round(own_tax_percent(world, district))));
}

bool mend_finances(const World *world, Row district, Command *remedy)
{
    double percent =
        most(ceil(own_tax_percent(world, district)), rescuing_tax_percent(world, district));
    if (percent > world->district.tax_percent[district] + 1)
        return command_is_possible(world, compose_tax(remedy, district, (int)percent));
    return world->district.treasury_cents[district] < 0 && refill_treasury(world, district, remedy);
}

/* The first stocks and money. */
#include "sim/economy/economy.h"
#include "found/society.h"
#include "sim/economy/bank.h"
#include "sim/economy/commuters.h"
#include "sim/economy/finance.h"
#include "sim/economy/methods.h"
#include "sim/economy/pay.h"
#include "sim/economy/planning.h"
#include "sim/economy/pricing.h"
#include "sim/economy/wealth.h"
#include "sim/land/demand.h"
#include "sim/land/first_owners.h"
#include "sim/land/parking_survey.h"
#include "sim/land/value.h"
#include "sim/life/car_ownership.h"
#include "sim/midnight.h"
#include "world/prices.h"

/* A district's daily income for each resident, in first wages. */
#define INCOME 0.44

static void fill_stores(World *world, Row row, double shifts, Luck *luck)
{
    const ProcessRules *process = company_process(world, row);
    const EconomyRules *rules = &world->rules->economy;
    FOR_EACH (output, &process->outputs) {
        Row stock = stock_of(world, row, output->good);
        world->stock.price_cents[stock] = world->good.world_price_cents[output->good];
        amount_add(
            &world->stock.demand[stock],
            shifts * world->company.yield[row] * output->amount /
                (1 + world->rules->good.items[output->good].spoils_per_day * rules->output_days));
        amount_add(&world->stock.amount[stock], world->stock.demand[stock] * rules->output_days);
        amount_add(&world->good.demand[output->good], world->stock.demand[stock]);
    }
    FOR_EACH (input, &process->inputs)
        amount_add(&world->stock.amount[stock_of(world, row, input->good)],
                   shifts * input->amount * rules->input_days * luck_between(luck, 0.5, 0.8));
    FOR_EACH (aid, &process->aids)
        amount_add(&world->stock.amount[stock_of(world, row, aid->good)],
                   shifts * aid->amount * rules->input_days * 2 * luck_between(luck, 0.6, 0.9));
    const GoodList *equipment = process_equipment(world->rules, process);
    FOR_EACH (item, equipment) {
        if (good_is_available(world, item->good))
            amount_add(&world->stock.amount[stock_of(world, row, item->good)],
                       shifts * item->amount * rules->input_days * 2 *
                           luck_between(luck, 0.6, 0.9));
    }
    world->company.shifts_planned[row] = shifts;
}

/* Each has its part of its trade's work, and what a few days of that take. */
static void stock_companies(World *world, const LabourPlan *plan, Luck *luck)
{
    const CompanyTable *company = &world->company;
    goods_count_makers(world);
    pay_find_wage_level(world);
    double *able = memory_new(company->rows.end, sizeof *able), all[RULE_SECTIONS_MAX] = {0};
    Census staffs = census_by(world, world->person.company, &company->rows, WHOLE);
    FOR_ROWS (row, company) {
        able[row] = company_appraise_staff(world, row, census_members(&staffs, row)) *
                    company_productivity(world, row);
        all[company->process[row] - 1] += able[row] * company->yield[row];
    }
    census_free(&staffs);
    FOR_ROWS (row, company) {
        Row process = company->process[row] - 1;
        if (!company->school[row])
            fill_stores(world, row,
                        able[row] * least(plan->shifts[process] / most(all[process], CRUMB), 1),
                        luck);
    }
    free(able);
    finance_begin(world);
    FOR_ROWS (row, &world->company) {
        if (!world->company.school[row])
            pay(world, OUTSIDE, TILL(row), whole_cents(company_reserve_cents(world, row)),
                MONEY_INVESTMENT);
    }
    firms_appraise(world);
}

static void fill_treasuries(World *world)
{
    DistrictTable *district = &world->district;
    const Economy *economy = economy_of(world);
    double wage = first_wage_cents(world);
    FOR_ROWS (row, &world->household) {
        Row own = building_district(world, household_home(world, row));
        district->income_cents[own] += INCOME * wage * world->household.members[row];
        district->outlay_cents[own] += economy->first_outlay * wage * world->household.members[row];
    }
    FOR_ROWS (row, district)
        economy->endow(world, row, treasury_reserve_cents(world, row));
    /* Savers have given the bank its reserve, and what it has lent. */
    pay(world, OUTSIDE, BANK,
        whole_cents(bank_reserve_cents(world) - (double)world->world.bank_cents[0]),
        MONEY_IMMIGRANTS);
}

void economy_found(World *world, Tracts *tracts, Progress *progress)
{
    LabourPlan plan = {.comfort = 1};
    if (world->person.rows.count) {
        Luck luck = luck_for(world_seed(world), "first companies", 0, 0);
        progress_report(progress, "Finding schools and jobs", 0);
        schools_found(world, tracts != NULL);
        progress_report(progress, "Finding schools and jobs", 0.1);
        plan = staff_found(world, tracts, &luck);
        stock_companies(world, &plan, &luck);
        commuters_begin(world);
        land_want_homes(world);
        land_appraise(world);
    }
    fill_treasuries(world);
    property_found(world);
    economy_of(world)->begin_spending(world, plan.comfort, plan.surplus_cents);
    parking_survey(world);
    vehicles_found(world);
    wealth_count(world);
    /* What the town started with is no part of its first day's books. */
    world->world.outside_cents[0] = 0;
    FOR_ROWS (row, &world->flow)
        world->flow.today_cents[row] = 0;
    town_begin_first_day(world);
}

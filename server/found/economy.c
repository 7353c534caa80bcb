/* The first stocks and money. */
#include "sim/economy/economy.h"
#include "found/society.h"
#include "sim/economy/bank.h"
#include "sim/economy/finance.h"
#include "sim/economy/methods.h"
#include "sim/economy/planning.h"
#include "sim/economy/pricing.h"
#include "sim/land/demand.h"
#include "sim/land/first_owners.h"
#include "sim/land/value.h"
#include "sim/life/staffing.h"
#include "sim/life/strangers.h"
#include "sim/midnight.h"
#include "world/prices.h"

/* For each resident, in first wages: what a household holds, and a district's daily income. */
#define SAVINGS 1.1
#define INCOME 0.44

static void fill_stores(World *world, Row row, double shifts, Luck *luck)
{
    const ProcessRules *process = company_process(world, row);
    const EconomyRules *rules = &world->rules->economy;
    FOR_EACH (output, &process->outputs) {
        Row stock = stock_of(world, row, output->good);
        world->stock.price_cents[stock] = world->good.world_price_cents[output->good];
        amount_add(&world->stock.demand[stock],
                   shifts * world->company.yield[row] * output->amount * 0.92);
        amount_add(&world->stock.amount[stock], world->stock.demand[stock] * rules->output_days);
        amount_add(&world->good.demand[output->good], world->stock.demand[stock]);
    }
    FOR_EACH (input, &process->inputs)
        amount_add(&world->stock.amount[stock_of(world, row, input->good)],
                   shifts * input->amount * rules->input_days * luck_between(luck, 0.5, 0.8));
    FOR_EACH (aid, &process->aids)
        amount_add(&world->stock.amount[stock_of(world, row, aid->good)],
                   shifts * aid->amount * rules->input_days * 2 * luck_between(luck, 0.6, 0.9));
    GoodList equipment = process_equipment(world->rules, process);
    FOR_EACH (item, &equipment) {
        if (good_is_available(world, item->good))
            amount_add(&world->stock.amount[stock_of(world, row, item->good)],
                       shifts * item->amount * rules->input_days * 2 *
                           luck_between(luck, 0.6, 0.9));
    }
    world->company.shifts_planned[row] = shifts;
}

/* Workers have been at their jobs for years, and companies have what a few days' work takes. */
static void stock_companies(World *world, Luck *luck)
{
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company == NO_ROW)
            continue;
        FOR_EACH (skill, &company_process(world, company)->skills)
            stranger_practise(world, row, *skill);
    }
    goods_count_makers(world);
    Census staffs = census_by(world, world->person.company, &world->company.rows, WHOLE);
    FOR_ROWS (row, &world->company) {
        double effort = company_appraise_staff(world, row, census_members(&staffs, row));
        if (!world->company.school[row])
            fill_stores(world, row, effort * company_productivity(world, row), luck);
    }
    census_free(&staffs);
    finance_begin(world);
    FOR_ROWS (row, &world->company) {
        if (!world->company.school[row])
            pay(world, OUTSIDE, TILL(row), whole_cents(company_reserve_cents(world, row)),
                MONEY_INVESTMENT);
    }
    firms_appraise(world);
}

static void fill_purses(World *world)
{
    DistrictTable *district = &world->district;
    const Economy *economy = economy_of(world);
    double wage = first_wage_cents(world);
    FOR_ROWS (row, &world->household) {
        Row own = building_district(world, household_home(world, row));
        pay(world, OUTSIDE, PURSE(row), whole_cents(SAVINGS * wage * world->household.members[row]),
            MONEY_IMMIGRANTS);
        district->income_cents[own] += INCOME * wage * world->household.members[row];
        district->outlay_cents[own] += economy->first_outlay * wage * world->household.members[row];
    }
    FOR_ROWS (row, district)
        economy->endow(world, row, treasury_reserve_cents(world, row));
    /* Savers have given the bank its reserve, and what it has lent. */
    pay(world, OUTSIDE, BANK,
        whole_cents(bank_reserve_cents(world) - (double)world->world.bank_cents[0]),
        MONEY_IMMIGRANTS);
    /* What the town started with is no part of its first day's books. */
    world->world.outside_cents[0] = 0;
    FOR_ROWS (row, &world->flow)
        world->flow.today_cents[row] = 0;
}

void economy_found(World *world, Progress *progress)
{
    if (world->person.rows.count) {
        Luck luck = luck_for(world_seed(world), "first companies", 0, 0);
        progress_report(progress, "Finding schools and jobs", 0);
        schools_found(world);
        companies_found(world, &luck);
        progress_report(progress, "Finding schools and jobs", 0.2);
        town_staff(world);
        stock_companies(world, &luck);
        land_want_homes(world);
        land_appraise(world);
    }
    fill_purses(world);
    property_found(world);
    town_begin_first_day(world);
}

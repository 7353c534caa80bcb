/* The first companies, stocks and money. */
#include "sim/economy/economy.h"
#include "found/society.h"
#include "sim/economy/bank.h"
#include "sim/economy/finance.h"
#include "sim/economy/labour.h"
#include "sim/economy/methods.h"
#include "sim/economy/planning.h"
#include "sim/economy/pricing.h"
#include "sim/land/demand.h"
#include "sim/land/first_owners.h"
#include "sim/land/value.h"
#include "sim/life/staffing.h"
#include "sim/life/strangers.h"
#include "sim/midnight.h"
#include "sim/people/vacancies.h"
#include "world/prices.h"

/* Companies start this full. */
#define FILLED 0.78
#define FIRST_PLACES_MAX 120
/* For each resident, in first wages: what a household holds, and a district's daily income. */
#define SAVINGS 1.1
#define INCOME 0.44

static Vacancies empty_buildings(const World *world, BuildingKind kind)
{
    Vacancies premises = {0};
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == kind && !world->building.company[row] &&
            building_is_served(world, row))
            vacancies_offer(&premises, world, row, row, 1);
    }
    return premises;
}

static Row some_person(const World *world, Luck *luck)
{
    return luck_below(luck, world->person.rows.count);
}

static Row premises_near(Vacancies *premises, const World *world, Row person)
{
    return vacancies_take(premises, building_point(world, person_home(world, person)), 1);
}

/* One who is of an age to found a company and has no job, or NO_ROW. */
static Row find_owner(const World *world, const ProcessRules *process, Luck *luck)
{
    Row best = NO_ROW;
    int tries = process->least_level ? 5000 : 200;
    for (int tried = 0; tried < tries && (tried < 24 || best == NO_ROW); tried++) {
        Row row = some_person(world, luck);
        if (is_jobless(world, row) && person_qualifies(world, row, process) &&
            (best == NO_ROW ||
             person_level(world, row, process) > person_level(world, best, process)))
            best = row;
    }
    return best;
}

typedef struct {
    double places;
    uint32_t companies;
    bool stuck;
} Trade;

/* The process that is furthest from having the places that it needs, or NO_ROW. */
static Row neediest(const World *world, const LabourPlan *plan, const Trade *trades)
{
    Row best = NO_ROW;
    double greatest = 0;
    FOR_ROWS (process, &world->process) {
        const Trade *trade = &trades[process];
        bool alone = plan->feeds[process] && trade->companies == 1 &&
                     plan->jobs[process] >= RIVALS_FROM_JOBS;
        double lack = plan->jobs[process] && !trade->stuck
                          ? most(1 - trade->places * FILLED / plan->jobs[process], alone * 0.2)
                          : 0;
        if (lack * (1 + plan->feeds[process]) > greatest) {
            best = process;
            greatest = lack * (1 + plan->feeds[process]);
        }
    }
    return best;
}

static LabourPlan plan_labour(const World *world)
{
    uint32_t workers = 0, skilled[RULE_SECTIONS_MAX] = {0}, population = world->person.rows.count;
    FOR_ROWS (row, &world->person) {
        if (!is_jobless(world, row))
            continue;
        workers++;
        FOR_ROWS (process, &world->process) {
            const ProcessRules *rules = &world->rules->process.items[process];
            skilled[process] += !rules->least_level || person_qualifies(world, row, rules);
        }
    }
    /* The second round leaves the higher tiers their hands. */
    LabourPlan plan;
    for (uint32_t round = 0, higher = 0; round < 2; round++) {
        plan = labour_plan(world, population, workers - (uint32_t)least(higher, workers));
        labour_plan_tiers(&plan, world->rules, population, skilled);
        FOR_ROWS (process, &world->process)
            higher += world->rules->process.items[process].tier ? plan.jobs[process] : 0;
    }
    return plan;
}

/* A great hall on the map does not make its company the whole of its trade. */
static double first_places(const World *world, Row building)
{
    return least(building_places(world, building), FIRST_PLACES_MAX);
}

static void open_companies(World *world, Luck *luck)
{
    LabourPlan plan = plan_labour(world);
    Trade trades[RULE_SECTIONS_MAX] = {{0}};
    Vacancies premises[BUILDING_KINDS];
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        premises[kind] = empty_buildings(world, kind);

    for (Row process; (process = neediest(world, &plan, trades)) != NO_ROW;) {
        const ProcessRules *rules = &world->rules->process.items[process];
        Row owner = find_owner(world, rules, luck);
        Row building =
            owner == NO_ROW ? NO_ROW : premises_near(&premises[rules->building], world, owner);
        trades[process].stuck = building == NO_ROW;
        if (building == NO_ROW)
            continue;
        company_hire(world, company_open(world, process, building, owner), owner);
        trades[process].companies++;
        trades[process].places += first_places(world, building);
    }
    /* Each has its share of its trade's jobs; what rounding leaves over goes to the next. */
    double owed[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, &world->company) {
        Row process = world->company.process[row] - 1;
        if (world->company.school[row])
            continue;
        owed[process] += first_places(world, company_building(world, row)) *
                         least(plan.jobs[process] / trades[process].places, 1);
        world->company.staff_wanted[row] =
            (uint32_t)clamp(round(owed[process]), 1, company_places(world, row));
        owed[process] -= world->company.staff_wanted[row];
    }
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        vacancies_free(&premises[kind]);
}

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
        open_companies(world, &luck);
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

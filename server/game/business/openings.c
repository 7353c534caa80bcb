#include "game/business/openings.h"
#include "sim/economy/companies.h"
#include "sim/people/vocations.h"

/* With this many companies to buy its goods, a newcomer can count on half its orders. */
#define FEW_BUYERS 4.0
/* Stocks below and above these multiples of what makers like to hold. */
#define LOW_STOCKS 0.6
#define HIGH_STOCKS 1.3

static void survey_rivals(const World *world, Opening *openings)
{
    const CompanyTable *company = &world->company;
    FOR_ROWS (row, company) {
        Opening *opening = &openings[company->process[row] - 1];
        if (!company_process(world, row)->outputs.count)
            continue;
        opening->rivals++;
        opening->vacancies +=
            (uint32_t)most((double)company->staff_wanted[row] - company->staff[row], 0);
        opening->stock_days += world->stock.amount[stock_of(world, row, opening->good)] /
                               most(world->good.demand[opening->good], 1);
    }
}

static void survey_workers(const World *world, const Rows *jobless, Opening *opening)
{
    const ProcessRules *process = &world->rules->process.items[opening->process];
    uint32_t at_level[UINT8_MAX + 1] = {0};
    FOR_EACH (person, jobless) {
        double level = person_level(world, *person, process);
        opening->jobless += level >= process->least_level;
        at_level[(int)level]++;
    }
    double wanted = world->rules->entrepreneurs.first_staff, found = 0, sum = 0;
    for (int level = UINT8_MAX; level >= process->least_level; level--) {
        double taken = least(at_level[level], wanted - found);
        found += taken;
        sum += taken * level;
    }
    opening->level = found > 0 ? sum / found : 0;
}

static double at_town_prices(const World *world, const GoodList *goods)
{
    double cents = 0;
    FOR_EACH (item, goods)
        cents += item->amount * world->good.price_cents[item->good];
    return cents;
}

/* A handful of buyers order seldom, and may all go elsewhere for days. */
static double share_of_orders(const World *world, Row good)
{
    if (world->rules->good.items[good].wanted_per_day > 0)
        return 1;
    double buyers = 0;
    FOR_ROWS (row, &world->company)
        buyers += company_input(world, row, good) != NO_ROW;
    return buyers > 0 ? buyers / (buyers + FEW_BUYERS) : 1;
}

/* Rates, and the rent for a usual building's floor. A new building's rent is not yet known. */
static double first_overhead_cents(const World *world, const ProcessRules *process, Row row)
{
    const BuildingTable *building = &world->building;
    double rent = row == NO_ROW
                      ? 0
                      : building->rent_cents[row] *
                            least(new_premises_m2(world, process) /
                                      most(building->area_m2[row] * building->floors[row], 1),
                                  1);
    return rent + world->rules->economy.rates_per_day * world->world.wage_cents[0];
}

static double newcomers_profit(const World *world, const Opening *opening)
{
    const ProcessRules *process = &world->rules->process.items[opening->process];
    Row building = opening->building;
    double yield =
        building == NO_ROW ? 1 : land_yield(world, process->land, building_point(world, building));
    double waste =
        world->rules->good.items[opening->good].spoils_per_day * world->rules->economy.output_days;
    GoodList equipment = process_equipment(world->rules, process);
    double pay = world->world.wage_cents[0] * (1 + world->process.premium[opening->process]) +
                 at_town_prices(world, &equipment);
    double productivity = first_productivity(world, process);
    double cost = pay / productivity + at_town_prices(world, &process->inputs) +
                  at_town_prices(world, &process->aids);
    double shifts = first_custom(world, process, building) * share_of_orders(world, opening->good);
    if (process->least_level)
        shifts = least(shifts, (opening->jobless + 1) * productivity);
    return shifts * (yield * shift_sales_cents(world, process) / (1 + waste) - cost) -
           first_overhead_cents(world, process, building);
}

static Cause find_barrier(const World *world, const Opening *opening)
{
    const ProcessRules *process = &world->rules->process.items[opening->process];
    if (process->least_level && !world->process.skilled[opening->process])
        return (Cause){REASON_LACKS_SKILL, opening->process + 1};
    FOR_EACH (input, &process->inputs) {
        if (!good_is_available(world, input->good))
            return (Cause){REASON_NO_MAKER, input->good + 1};
    }
    return NO_CAUSE;
}

static int compare_openings(const void *first, const void *second)
{
    const Opening *a = first, *b = second;
    if (!a->barrier.reason != !b->barrier.reason)
        return a->barrier.reason ? 1 : -1;
    return a->profit_cents != b->profit_cents ? COMPARE(b->profit_cents, a->profit_cents)
                                              : COMPARE(a->process, b->process);
}

Openings openings_survey(const World *world)
{
    Opening all[RULE_SECTIONS_MAX] = {{0}};
    FOR_ROWS (row, &world->process) {
        const GoodList *outputs = &world->rules->process.items[row].outputs;
        all[row] =
            (Opening){.process = row, .good = outputs->count ? outputs->items[0].good : NO_ROW};
    }
    survey_rivals(world, all);
    Rows vacant = premises_vacant(world), jobless = {0};
    FOR_ROWS (row, &world->person) {
        if (is_jobless(world, row))
            vec_push(&jobless, row);
    }
    Openings openings = {0};
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        Opening opening = all[row];
        if (opening.good == NO_ROW || process->building == BUILDING_SCHOOL)
            continue;
        double demand = most(world->good.demand[opening.good], 1);
        opening.short_share = least(world->good.shortfall[opening.good] / demand, 1);
        opening.import_share = least(world->good.imported[opening.good] / demand, 1);
        opening.stock_share = opening.stock_days / world->rules->economy.output_days;
        opening.input_share =
            at_town_prices(world, &process->inputs) / shift_sales_cents(world, process);
        survey_workers(world, &jobless, &opening);
        FOR_EACH (building, &vacant)
            opening.premises += world->building.kind[*building] == process->building;
        opening.building = premises_best(world, process, &vacant);
        opening.price_cents = opening_price_cents(world, process, opening.building);
        opening.profit_cents = newcomers_profit(world, &opening);
        opening.barrier = find_barrier(world, &opening);
        vec_push(&openings, opening);
    }
    if (openings.count)
        qsort(openings.items, openings.count, sizeof *openings.items, compare_openings);
    vec_free(&vacant);
    vec_free(&jobless);
    return openings;
}

const char *opening_verdict(const Opening *opening)
{
    if (!opening->rivals)
        return "nobody makes it";
    if (opening->short_share > SHORT_SHARE)
        return "in short supply";
    if (opening->import_share > SHORT_SHARE)
        return "partly imported";
    if (opening->stock_share < LOW_STOCKS)
        return "stocks are low";
    if (opening->stock_share > HIGH_STOCKS)
        return "glutted";
    return opening->profit_cents > 0 ? "room for one more" : "too cheap for a newcomer";
}

#include "game/business/openings.h"
#include "sim/economy/companies.h"
#include "sim/economy/pricing.h"
#include "sim/people/vocations.h"

/* The share of the custom that it opens with which a newcomer keeps, if nothing is done for it. */
#define CUSTOM_KEPT 0.75
/* With this many companies to buy its goods, a newcomer can count on half its orders. */
#define FEW_BUYERS 4.0
/* Stocks below and above these multiples of what makers like to hold. */
#define LOW_STOCKS 0.6
#define HIGH_STOCKS 1.3

/* Sums over the residents' companies in a trade, which are run as a newcomer's manager would. */
typedef struct {
    double shifts, yield, margin_cents; /* The last is before overheads. */
} Residents;

static void survey_rivals(const World *world, Opening *openings, Residents *residents)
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
        if (company_is_players(world, row))
            continue;
        Residents *trade = &residents[opening->process];
        trade->shifts += company->custom[row];
        trade->yield += company->custom[row] * company->yield[row];
        trade->margin_cents +=
            (double)company->profit_cents[row] + company_overhead_cents(world, row);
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
    double rent = row == NO_ROW ? 0
                                : building->rent_cents[row] *
                                      least(land_usual_m2(world, process->building) /
                                                most(building_floor_m2(world, row), 1),
                                            1);
    return rent + world->rules->economy.rates_per_day * world->world.wage_cents[0];
}

/* What it would clear on a shift: what the residents' companies do or, with none, the usual markup.
 * Its price makes up for half of what poorer land costs it. */
static double shift_margin_cents(const World *world, const Opening *opening, const Residents *trade)
{
    const ProcessRules *process = &world->rules->process.items[opening->process];
    double sales = shift_sales_cents(world, process);
    if (trade->shifts < 1)
        return sales * (1 - 1 / world->rules->economy.usual_markup);
    double usual = trade->yield / trade->shifts;
    double yield = opening->building == NO_ROW
                       ? usual
                       : land_yield(world, process->land, building_point(world, opening->building));
    return trade->margin_cents / trade->shifts + sales * (sqrt(yield * usual) - usual);
}

/* What it keeps of its first custom, more where rivals are often sold out, and its share of what
 * buyers cannot get in town. */
static double newcomers_shifts(const World *world, const Opening *opening)
{
    const ProcessRules *process = &world->rules->process.items[opening->process];
    Row building = opening->building;
    double asked = world->good.demand[opening->good] / process->outputs.items->amount;
    double shifts = CUSTOM_KEPT * first_custom(world, process, building) *
                    share_of_orders(world, opening->good) * (1 + most(1 - opening->stock_share, 0));
    if (building != NO_ROW && sells_over_counter(world, process))
        shifts = least(shifts, asked * premises_neighbours(world, process, building) /
                                   most(world->person.rows.count, 1));
    double lacking = opening->rivals ? least(opening->short_share + opening->import_share, 1) : 1;
    double hands = building == NO_ROW ? land_usual_places(world, process->building)
                                      : building_places(world, building);
    if (process->least_level)
        hands = least(hands, world->process.skilled[opening->process]);
    return least(shifts + asked * lacking / (opening->rivals + 1),
                 hands * USUAL_EFFICIENCY * first_productivity(world, process));
}

static double newcomers_profit(const World *world, const Opening *opening, const Residents *trade)
{
    return newcomers_shifts(world, opening) * shift_margin_cents(world, opening, trade) -
           first_overhead_cents(world, &world->rules->process.items[opening->process],
                                opening->building);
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
    Residents residents[RULE_SECTIONS_MAX] = {{0}};
    survey_rivals(world, all, residents);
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
            opening.premises += (int)building_use(world, *building) == process->building;
        opening.building = premises_best(world, process, &vacant);
        opening.price_cents = opening_price_cents(world, process, opening.building);
        opening.profit_cents = newcomers_profit(world, &opening, &residents[row]);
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

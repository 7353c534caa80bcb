#include "sim/economy/pricing.h"
#include "sim/economy/bank.h"
#include "sim/economy/economy.h"
#include "sim/economy/harvest.h"
#include "sim/economy/methods.h"
#include "sim/economy/rents.h"

/* Buyers will bear overheads of up to this share of a trade's other costs. */
#define MOST_OVERHEAD 0.35

static double cost_of(const World *world, Row company, const GoodList *goods, bool held_only)
{
    double cents = 0;
    FOR_EACH (item, goods) {
        Row stock = stock_of(world, company, item->good);
        if (!held_only || world->stock.amount[stock] > CRUMB)
            cents += item->amount * world->stock.price_cents[stock];
    }
    return cents;
}

double company_shift_cents(const World *world, Row company)
{
    const ProcessRules *process = company_process(world, company);
    const GoodList *equipment = process_equipment(world->rules, process);
    return (world->company.shift_pay_cents[company] * (1 - world->company.subsidy[company]) +
            pollution_charge_cents(world, company, law_percent(world, LAW_POLLUTION_CHARGE)) +
            cost_of(world, company, equipment, true)) /
               most(company_productivity(world, company), 0.01) +
           cost_of(world, company, &process->inputs, false) +
           cost_of(world, company, &process->aids, false);
}

double company_overhead_cents(const World *world, Row company)
{
    return world->rules->economy.rates_per_day * world->world.wage_cents[0] +
           premises_rent_cents(world, company) +
           (double)company_loans_cents(world, company) * per_day(world, bank_rate(world));
}

static double yield_of(const World *world, Row company)
{
    return most(world->company.yield[company], 0.1);
}

static double units_per_shift(const World *world, Row company, const GoodAmount *output)
{
    return (double)company_process(world, company)->outputs.count * output->amount *
           yield_of(world, company);
}

double company_unit_cents(const World *world, Row company, const GoodAmount *output)
{
    return company_shift_cents(world, company) / units_per_shift(world, company, output);
}

double company_price_cents(const World *world, Row row, const GoodAmount *output, int percent)
{
    const CompanyTable *company = &world->company;
    Row process = company->process[row] - 1;
    double own = company_shift_cents(world, row);
    double usual =
        world->process.shift_cents[process] * company->quality[row] * yield_of(world, row);
    double markup =
        percent ? world->rules->economy.usual_markup * percent / 100 : company->markup[row];
    double asked =
        (usual > 0 ? sqrt(own * usual) : own) * (1 + world->process.overhead[process]) * markup;
    double waste =
        world->rules->good.items[output->good].spoils_per_day * world->rules->economy.output_days;
    return most(asked, own) * (1 + waste) /
           (units_per_shift(world, row, output) * harvest_of(world, row).yield);
}

void company_set_prices(World *world, Row row, double share)
{
    if (!economy_of(world)->has_prices)
        return;
    FOR_EACH (output, &company_process(world, row)->outputs) {
        double *price = &world->stock.price_cents[stock_of(world, row, output->good)];
        double fair = company_price_cents(world, row, output, world->company.price_percent[row]);
        *price = clamp(*price + share * (fair - *price), 1e-6, PRICE_MAX_CENTS);
    }
}

void costs_survey(World *world)
{
    const CompanyTable *company = &world->company;
    ProcessTable *process = &world->process;
    struct {
        double shifts, weighed_cents, costs_cents, overhead_cents, profit_cents;
    } sums[RULE_SECTIONS_MAX] = {{0}};
    FOR_ROWS (row, company) {
        if (company->school[row])
            continue;
        __typeof__(*sums) *sum = &sums[company->process[row] - 1];
        double shifts = most(company->custom[row], CRUMB),
               cents = shifts * company_shift_cents(world, row);
        sum->shifts += shifts;
        sum->weighed_cents += cents / company->quality[row] / yield_of(world, row);
        sum->costs_cents += cents;
        sum->overhead_cents += company_overhead_cents(world, row);
        sum->profit_cents += (double)company->profit_cents[row];
    }
    FOR_ROWS (row, process) {
        double costs = most(sums[row].costs_cents, 1);
        process->shift_cents[row] =
            least(sums[row].weighed_cents / most(sums[row].shifts, CRUMB), AMOUNT_MAX);
        process->overhead[row] = least(sums[row].overhead_cents / costs, MOST_OVERHEAD);
        process->margin[row] = clamp(sums[row].profit_cents / costs, -10, 10);
    }
}

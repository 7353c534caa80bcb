#include "sim/economy/player_returns.h"
#include "common/text.h"
#include "sim/economy/companies.h"
#include "sim/economy/economy.h"
#include "sim/economy/methods.h"
#include "sim/economy/pricing.h"
#include "sim/people/person.h"

/* Advice is for investments that earn their price within this many years. */
#define PAYBACK_YEARS 5.0

static double shift_labour_cents(const World *world, Row row)
{
    return world->company.shift_pay_cents[row] * (1 - world->company.subsidy[row]) /
           most(company_productivity(world, row), 0.01);
}

/* The shifts that it could do with every place filled. */
static double capacity_shifts(const World *world, Row row)
{
    uint32_t hands = world->company.staff_set[row];
    return (hands ? hands : company_places(world, row)) * USUAL_EFFICIENCY *
           company_productivity(world, row);
}

double company_custom_share(const World *world, Row own)
{
    double all = CRUMB;
    FOR_ROWS (row, &world->company)
        all += (world->company.process[row] == world->company.process[own]) *
               world->company.custom[row];
    return world->company.custom[own] / all;
}

double company_relative_cost(const World *world, Row row)
{
    double usual = world->process.shift_cents[world->company.process[row] - 1] *
                   world->company.quality[row] * world->company.yield[row];
    return usual > 0 ? company_shift_cents(world, row) / usual : 1;
}

double grade_relative_cost(const World *world, Row row, Grade grade, double level)
{
    const ProcessRules *process = company_process(world, row);
    Grade now = world->company.grade_today[row];
    double more = grade_time(world, grade) / grade_time(world, now) - 1;
    return (1 + more * shift_labour_cents(world, row) / most(company_shift_cents(world, row), 1)) *
           quality_at(world, process, level, now) / quality_at(world, process, level, grade);
}

/* What a further shift's goods would fetch or, without prices, be worth, over their cost. */
static double shift_margin_cents(const World *world, Row row)
{
    double cost = company_shift_cents(world, row), sales = 0;
    if (!economy_of(world)->has_prices)
        return cost * (world->rules->economy.usual_markup / company_relative_cost(world, row) - 1);
    FOR_EACH (output, &company_process(world, row)->outputs)
        sales += output->amount * world->company.yield[row] *
                 world->stock.price_cents[stock_of(world, row, output->good)];
    return sales - cost;
}

/* Those who hear of it are new buyers only if they were its rivals', and it must have the room. */
static double advertising_return_cents(const World *world, Row row)
{
    double custom = world->company.custom[row], others = 1 - company_custom_share(world, row);
    double won =
        investment_gain(world, row, INVEST_ADVERTISING) * most(custom, 1) * others * others;
    return least(won, most(capacity_shifts(world, row) - custom, 0)) *
           most(shift_margin_cents(world, row), 0);
}

double investment_return_cents(const World *world, Row row, Investment kind)
{
    if (kind == INVEST_ADVERTISING)
        return advertising_return_cents(world, row);
    double gain = investment_gain(world, row, kind);
    return least(world->company.shifts_planned[row], capacity_shifts(world, row)) *
           shift_labour_cents(world, row) * gain / (1 + gain);
}

bool investment_pays(const World *world, Row row, Investment kind)
{
    if (has_invested(world, row, kind) ||
        (kind == INVEST_METHODS && world->company.best_level[row] < next_method_level(world, row)))
        return false;
    /* Equipment wears off, and is worth about half as much over those years. */
    double years = kind == INVEST_EQUIPMENT ? PAYBACK_YEARS / 2 : PAYBACK_YEARS;
    return per_year(world, investment_return_cents(world, row, kind)) * years >
           investment_price_cents(world, row, kind);
}

char *investment_text(const World *world, Row row, Investment kind)
{
    return text_format(kind == INVEST_ADVERTISING
                           ? "%.0f%% more hear of it, which may add %s a day"
                           : "%.0f%% more from each worker, which saves about %s a day",
                       100 * investment_gain(world, row, kind),
                       worth_text(world, investment_return_cents(world, row, kind)).text);
}

#include "sim/economy/player_rivals.h"
#include "sim/economy/finance.h"
#include "sim/economy/investing.h"

/* The chance that a company which is behind, and has the skill and the money, buys the next step.
 */
#define CATCHING_UP_PER_YEAR 0.5

static void buy_method(World *world, Row row)
{
    Row head = company_head(world, row);
    double price = investment_price_cents(world, row, INVEST_METHODS);
    if (price > firm_can_spend_cents(world, head))
        return;
    firm_finance(world, head, price);
    pay(world, TILL(head), OUTSIDE, whole_cents(price), MONEY_INVESTMENT);
    world->company.method[row] *= 1 + investment_gain(world, row, INVEST_METHODS);
}

void rivals_catch_up(World *world)
{
    const CompanyTable *company = &world->company;
    double best[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, company) {
        double *known = &best[company->process[row] - 1];
        if (company_is_players(world, row) && company->staff[row])
            *known = most(*known, company->method[row]);
    }
    FOR_ROWS (row, company) {
        double next = company->method[row] * (1 + investment_gain(world, row, INVEST_METHODS));
        if (company_is_players(world, row) || next > best[company->process[row] - 1] ||
            company->best_level[row] < next_method_level(world, row))
            continue;
        Luck luck = luck_today(world, "catching up", company->rows.id[row]);
        if (luck_chance(&luck, per_day(world, CATCHING_UP_PER_YEAR)))
            buy_method(world, row);
    }
}

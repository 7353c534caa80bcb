#include "game/business/losses.h"
#include "sim/economy/companies.h"
#include "sim/economy/economy.h"
#include "sim/economy/methods.h"
#include "sim/economy/player_premises.h"
#include "sim/economy/player_returns.h"
#include "sim/economy/pricing.h"
#include "sim/people/person.h"

/* Costs, or a price, this many times its trade's are worth telling of. */
#define DEAR 1.06
/* Beyond this share of the market, there are few buyers left to win. */
#define LEADING_SHARE 0.5

#define advise(limit, ...) snprintf((limit)->remedy, sizeof(limit)->remedy, __VA_ARGS__)

static bool advise_investing(const World *world, Row row, Investment kind, CompanyLimit *limit)
{
    if (!investment_pays(world, row, kind))
        return false;
    advise(limit, "invest company=%u in=%s", world->company.rows.id[row],
           enum_investment.values[kind]);
    return true;
}

bool explain_settings(const World *world, Row row, CompanyLimit *limit)
{
    const CompanyTable *company = &world->company;
    Id id = company->rows.id[row];
    double needed =
        company->shifts_planned[row] / (USUAL_EFFICIENCY * company_productivity(world, row));
    if (company->staff_set[row] && company->staff[row] > 1.25 * needed + 1) {
        explain(limit, "You keep a staff of %u, and it has orders for about %.0f",
                company->staff[row], ceil(needed));
        advise(limit, "set_staff company=%u count=0", id);
    } else if (company->price_percent[row] && company->price_percent[row] < 95) {
        explain(limit, "Your price of %d%% leaves too little over its costs",
                company->price_percent[row]);
        advise(limit, "set_price company=%u percent=0", id);
    } else if (company->pay_percent[row] > 100 * DEAR) {
        explain(limit, "You pay %d%% of the going rate", company->pay_percent[row]);
        advise(limit, "set_pay company=%u percent=0", id);
    } else if (company->grade[row] != GRADE_USUAL &&
               DEAR * grade_relative_cost(world, row, GRADE_USUAL, company_mean_level(world, row)) <
                   1) {
        explain(limit, company->grade[row] == GRADE_FINE
                           ? "Fine goods cost it more time than buyers pay for"
                           : "Plain goods save it less than buyers take off for them");
        advise(limit, "set_quality company=%u grade=usual", id);
    } else {
        return false;
    }
    return true;
}

static bool explain_costs(const World *world, Row row, CompanyLimit *limit)
{
    const CompanyTable *company = &world->company;
    double relative = company_relative_cost(world, row);
    if (relative < DEAR)
        return false;
    explain(limit, "For their quality, its goods cost %.0f%% more to make than its rivals'",
            100 * (relative - 1));
    if (company->yield[row] < 1)
        explain(limit, ", as its land is poor");
    if (advise_investing(world, row, INVEST_METHODS, limit) ||
        advise_investing(world, row, INVEST_EQUIPMENT, limit))
        return true;
    if (company->best_level[row] < next_method_level(world, row)) {
        explain(limit, ". A better method takes a worker of level %.0f",
                ceil(next_method_level(world, row)));
        advise(limit, "candidates company=%u", company->rows.id[row]);
    }
    return true;
}

void explain_few_buyers(const World *world, Row row, CompanyLimit *limit)
{
    const CompanyTable *company = &world->company;
    const ProcessRules *process = company_process(world, row);
    const GoodRules *good = &world->rules->good.items[process->outputs.items->good];
    limit->kind = "custom";
    if (limit->is_trouble && company->price_percent[row] > 100) {
        explain(limit, "Your price of %d%% sends buyers to its rivals",
                company->price_percent[row]);
        advise(limit, "set_price company=%u percent=0", company->rows.id[row]);
    } else if (limit->is_trouble &&
               premises_are_remote(world, process, company_building(world, row))) {
        explain(limit, "People buy %.50s near home, and few live near it", good->name);
        advise(limit, "found_company process=%.50s", process->name);
    } else if (company_custom_share(world, row) > LEADING_SHARE) {
        explain(limit, "It has most of the market already; there is more to win in another trade");
        advise(limit, "market");
    } else if (limit->is_trouble && good->wanted_per_day == 0) {
        explain(limit, "Only companies buy %.50s, and a contract would make one of them a regular",
                good->name);
        advise(limit, "chain good=%.50s", good->name);
    } else if (advise_investing(world, row, INVEST_ADVERTISING, limit)) {
        explain(limit, "More would buy if they had heard of it");
    } else {
        explain(limit, "Buyers go where they get most for their money, so lower costs win them");
        if (!advise_investing(world, row, INVEST_METHODS, limit))
            advise_investing(world, row, INVEST_EQUIPMENT, limit);
    }
}

/* Beyond twice what it likes to hold, goods count for nothing in its books. */
static bool is_writing_off(const World *world, Row row)
{
    Row stock = stock_of(world, row, company_process(world, row)->outputs.items->good);
    return world->stock.amount[stock] >
           2 * world->stock.demand[stock] * world->rules->economy.output_days;
}

void explain_losses(const World *world, Row row, CompanyLimit *limit)
{
    limit->kind = "costs";
    if (explain_settings(world, row, limit))
        return;
    if (is_writing_off(world, row))
        explain(limit, "Goods that it cannot sell are losing their value. ");
    else if (world->company.price_percent[row] <= 100 && explain_costs(world, row, limit))
        return;
    else
        explain(limit, "It sells too little to cover its overheads of %s a day. ",
                worth_text(world, company_overhead_cents(world, row)).text);
    explain_few_buyers(world, row, limit);
}

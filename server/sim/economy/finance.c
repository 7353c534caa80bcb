#include "sim/economy/finance.h"
#include "sim/economy/bank.h"
#include "sim/economy/economy.h"
#include "sim/economy/player_books.h"
#include "sim/economy/pricing.h"

#define PROFIT_MEMORY_PER_YEAR 0.35
#define REPAYING_PER_YEAR 0.2
/* Of its profit, while it is overdrawn or in debt; and in a year, of the cash beyond its reserve.
 */
#define CAUTIOUS_DIVIDEND 0.7
#define SPARE_PAID_PER_YEAR 0.05
/* A firm may owe its suppliers this many days' costs. */
#define TRADE_CREDIT_DAYS 2.0

double company_costs_cents(const World *world, Row company)
{
    return most(world->company.custom[company], 0.5) * company_shift_cents(world, company) +
           company_overhead_cents(world, company);
}

double company_reserve_cents(const World *world, Row company)
{
    return per_year(world, company_costs_cents(world, company)) * world->rules->firms.reserve_years;
}

static double cost_held(const World *world, Row company, const GoodList *goods)
{
    double cents = 0;
    FOR_EACH (item, goods) {
        Row stock = stock_of(world, company, item->good);
        cents += world->stock.amount[stock] * world->stock.price_cents[stock];
    }
    return cents;
}

/* What it holds of an output beyond twice what it needs is worth nothing. */
static double amount_valued(const World *world, Row stock)
{
    return least(world->stock.amount[stock],
                 2 * world->stock.demand[stock] * world->rules->economy.output_days);
}

/* Goods stay at what they were last booked at, or a rise in pay or in hopes would add to what is in
 * store. Those not yet booked count at today's cost. */
double company_output_cents(const World *world, Row company, const GoodAmount *output)
{
    const StockTable *stock = &world->stock;
    Row row = stock_of(world, company, output->good);
    if (stock->cost_cents[row] > 0)
        return stock->amount[row] * stock->cost_cents[row];
    return amount_valued(world, row) *
           least(company_unit_cents(world, company, output), stock->price_cents[row]);
}

static void book_outputs(World *world, Row company)
{
    const GoodList *outputs = &company_process(world, company)->outputs;
    double all = 0;
    FOR_EACH (output, outputs)
        all += output->amount;
    FOR_EACH (output, outputs) {
        Row stock = stock_of(world, company, output->good);
        double held = world->stock.amount[stock], unit = company_unit_cents(world, company, output);
        if (held > CRUMB) {
            double fresh =
                least(world->company.output_today[company] * output->amount / all / held, 1);
            double booked = company_output_cents(world, company, output) / held;
            double cap = world->stock.price_cents[stock] * amount_valued(world, stock) / held;
            unit = least(booked + fresh * (unit - booked), cap);
        }
        world->stock.cost_cents[stock] = clamp(unit, 1e-6, AMOUNT_MAX);
    }
}

double company_stocks_cents(const World *world, Row company)
{
    const ProcessRules *process = company_process(world, company);
    const GoodList *equipment = process_equipment(world->rules, process);
    double cents = cost_held(world, company, &process->inputs) +
                   cost_held(world, company, &process->aids) + cost_held(world, company, equipment);
    FOR_EACH (output, &process->outputs)
        cents += company_output_cents(world, company, output);
    return least(cents, AMOUNT_MAX);
}

void finance_begin(World *world)
{
    CompanyTable *company = &world->company;
    FOR_ROWS (row, company)
        company->custom[row] = company->shifts_planned[row];
    costs_survey(world);
    FOR_ROWS (row, company) {
        if (company->school[row])
            continue;
        company->stock_cents[row] = company_stocks_cents(world, row);
        company->profit_cents[row] =
            whole_cents((world->rules->economy.usual_markup - 1) * company->custom[row] *
                            company_shift_cents(world, row) -
                        company_overhead_cents(world, row));
    }
    costs_survey(world);
}

void finance_close_day(World *world, Row row)
{
    CompanyTable *company = &world->company;
    pay(world, TILL(row), TREASURY(building_district(world, company_building(world, row))),
        whole_cents(world->rules->economy.rates_per_day * world->world.wage_cents[0]), MONEY_RATES);
    bank_charge(world, TILL(row), company_loans_cents(world, row));
    book_outputs(world, row);
    double held = company_stocks_cents(world, row), before = (double)company->profit_cents[row];
    double profit = economy_of(world)->profit_cents(world, row, held - company->stock_cents[row]);
    company->stock_cents[row] = held;
    if (company_is_players(world, row))
        player_note_profit(world, row, profit);
    company->profit_cents[row] =
        signed_cents(before + share_per_day(world, PROFIT_MEMORY_PER_YEAR) * (profit - before));
    company->sales_cents[row] = company->sales_today_cents[row];
    company->costs_cents[row] = company->costs_today_cents[row];
    company->output_yesterday[row] = company->output_today[row];
    company->sales_today_cents[row] = company->costs_today_cents[row] = 0;
    company->output_today[row] = 0;
}

/* A firm's sums over its sites. */
typedef struct {
    double profit_cents, reserve_cents, means_cents;
} Totals;

static void borrow_or_repay(World *world, Row head, const Totals *firm)
{
    CompanyTable *company = &world->company;
    int64_t *debt = &company->debt_cents[head];
    double beyond = firm->means_cents - firm->reserve_cents;
    if (firm->means_cents < 0)
        bank_lend(
            world, TILL(head), debt,
            whole_cents(least(-firm->means_cents, (double)(company->credit_cents[head] - *debt))));
    else
        bank_repay(world, TILL(head), debt,
                   whole_cents(least(least(beyond, (double)company_loans_cents(world, head)),
                                     most((double)*debt, firm->reserve_cents) *
                                         per_day(world, REPAYING_PER_YEAR))));
}

void firm_repay(World *world, Row head, int64_t cents)
{
    CompanyTable *company = &world->company;
    bank_repay(world, TILL(head), &company->debt_cents[head], cents);
    if (company->stake_cents[head] > company->debt_cents[head])
        company->stake_cents[head] = company->debt_cents[head];
}

/* What a resident would draw goes to the bank, for as long as the stake is owed. */
static void pay_player(World *world, Row head, double dividend_cents, const Totals *firm)
{
    double equity = firm->means_cents - (double)world->company.debt_cents[head];
    if (world->company.stake_cents[head])
        firm_repay(world, head, whole_cents(dividend_cents));
    else
        pay(world, TILL(head), WALLET(company_entrepreneur(world, head)),
            whole_cents(least(dividend_cents, equity)), MONEY_DIVIDENDS);
}

static void pay_dividend(World *world, Row head, const Totals *firm)
{
    const CompanyTable *company = &world->company;
    Row owner = find_of(world, person, company->owner[head]);
    double spare =
        (double)(company->cash_cents[head] - company->debt_cents[head]) - firm->reserve_cents;
    double dividend =
        spare > 0 ? most(firm->profit_cents, 0) + spare * per_day(world, SPARE_PAID_PER_YEAR)
                  : CAUTIOUS_DIVIDEND * firm->profit_cents *
                        clamp(firm->means_cents / firm->reserve_cents, 0, 1);
    if (company_is_players(world, head))
        pay_player(world, head, dividend, firm);
    else if (owner != NO_ROW)
        pay_income(world, TILL(head), owner, whole_cents(dividend), MONEY_DIVIDENDS);
}

/* By the row of each head. The caller frees them. */
static Totals *appraise(World *world)
{
    CompanyTable *company = &world->company;
    const FirmsRules *rules = &world->rules->firms;
    Totals *totals = memory_new(company->rows.end, sizeof *totals);
    FOR_ROWS (row, company) {
        Totals *firm = &totals[company_head(world, row)];
        firm->profit_cents += (double)company->profit_cents[row];
        firm->reserve_cents += company_reserve_cents(world, row);
        firm->means_cents += company_means_cents(world, row);
    }
    FOR_ROWS (row, company) {
        if (company->school[row] || company->parent[row])
            continue;
        const Totals *firm = &totals[row];
        double debt = (double)company->debt_cents[row];
        company->means_cents[row] = signed_cents(firm->means_cents);
        company->credit_cents[row] =
            company->stake_cents[row] +
            whole_cents(most(firm->reserve_cents,
                             per_year(world, firm->profit_cents) * rules->credit_years));
        company->worth_cents[row] = whole_cents(
            firm->means_cents - debt + per_year(world, firm->profit_cents) * rules->price_years);
    }
    return totals;
}

void firms_appraise(World *world)
{
    if (economy_of(world)->has_accounts)
        free(appraise(world));
}

void firms_settle(World *world)
{
    CompanyTable *company = &world->company;
    if (!economy_of(world)->has_accounts)
        return;
    FOR_ROWS (row, company) {
        if (company->parent[row])
            settle_between(world, TILL(row), TILL(company_head(world, row)),
                           company->cash_cents[row], MONEY_CAPITAL);
    }
    Totals *totals = appraise(world);
    double lent = 0;
    FOR_ROWS (row, company) {
        if (company->school[row] || company->parent[row])
            continue;
        int64_t before = company->cash_cents[row];
        borrow_or_repay(world, row, &totals[row]);
        pay_dividend(world, row, &totals[row]);
        company->means_cents[row] += company->cash_cents[row] - before;
        lent += (double)company->debt_cents[row];
    }
    world->world.invested_cents[0] = (int64_t)least(lent, CENTS_MAX);
    free(totals);
}

bool firm_can_order(const World *world, Row head)
{
    return (double)-world->company.means_cents[head] <=
           TRADE_CREDIT_DAYS * company_costs_cents(world, head);
}

double firm_can_spend_cents(const World *world, Row head)
{
    const CompanyTable *company = &world->company;
    return funds(world, TILL(head)) +
           most((double)(company->credit_cents[head] - company->debt_cents[head]), 0);
}

int64_t firm_finance(World *world, Row head, double cents)
{
    int64_t loan = whole_cents(cents - funds(world, TILL(head)));
    bank_lend(world, TILL(head), &world->company.debt_cents[head], loan);
    return loan;
}

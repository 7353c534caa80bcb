#include "sim/economy/money.h"
#include "sim/economy/economy.h"
#include <stdio.h>
#include <string.h>

/* Whether it counts towards a company's sales or costs. */
static bool is_trading(Category category)
{
    return category != MONEY_DIVIDENDS && category != MONEY_CAPITAL &&
           category != MONEY_INVESTMENT && category != MONEY_RETURNS && category != MONEY_LOANS &&
           category != MONEY_PROPERTY && category != MONEY_TAKEOVERS &&
           category != MONEY_PREMISES && category != MONEY_PENALTIES;
}

static void credit(World *world, Account account, int64_t cents, Category category)
{
    switch (account.kind) {
    case ACCOUNT_OUTSIDE:
        world->world.money_cents[0] -= cents;
        world->world.outside_cents[0] -= cents;
        break;
    case ACCOUNT_HOUSEHOLD:
        world->household.cash_cents[account.row] += cents;
        break;
    case ACCOUNT_COMPANY:
        world->company.cash_cents[account.row] += cents;
        if (!is_trading(category))
            break;
        if (cents > 0)
            world->company.sales_today_cents[account.row] += cents;
        else
            world->company.costs_today_cents[account.row] -= cents;
        break;
    case ACCOUNT_TREASURY:
        world->district.treasury_cents[account.row] += cents;
        world->flow.today_cents[flow_row(account.row, category)] += cents;
        break;
    case ACCOUNT_WORKS:
        world->district.works_cents[account.row] += cents;
        break;
    case ACCOUNT_ENTREPRENEUR:
        world->entrepreneur.cash_cents[account.row] += cents;
        break;
    case ACCOUNT_FUND:
        world->great_work.fund_cents[account.row] += cents;
        break;
    case ACCOUNT_BANK:
        world->world.bank_cents[0] += cents;
    }
}

int64_t pay(World *world, Account from, Account to, int64_t cents, Category category)
{
    assert(cents >= 0);
    if (!economy_of(world)->has_accounts)
        return 0;
    credit(world, from, -cents, category);
    credit(world, to, cents, category);
    if (from.kind != ACCOUNT_TREASURY && to.kind != ACCOUNT_TREASURY)
        world->flow.today_cents[category] += cents;
    if (from.kind == ACCOUNT_OUTSIDE || to.kind == ACCOUNT_OUTSIDE) {
        Account inside = from.kind == ACCOUNT_OUTSIDE ? to : from;
        Row flow = inside.kind == ACCOUNT_TREASURY ? flow_row(inside.row, category) : category;
        world->flow.outside_cents[flow] +=
            cents * ((from.kind == ACCOUNT_OUTSIDE) - (to.kind == ACCOUNT_OUTSIDE));
    }
    return cents;
}

void pay_earnings(World *world, Account from, Row person, int64_t cents, Category category)
{
    cents_add(&world->person.earned_cents[person],
              pay(world, from, PURSE(person_household(world, person)), cents, category));
}

void pay_income(World *world, Account from, Row person, int64_t cents, Category category)
{
    Row household = person_household(world, person);
    Row district =
        building_district(world, category == MONEY_DIVIDENDS && from.kind == ACCOUNT_COMPANY
                                     ? company_building(world, from.row)
                                     : household_home(world, household));
    double *income = &world->district.income_today_cents[district];
    *income = least(*income + (double)cents, AMOUNT_MAX);
    pay_earnings(world, from, person, cents, category);
    pay(world, PURSE(household), TREASURY(district),
        cents * world->district.tax_percent[district] / 100, MONEY_TAX);
}

double funds(const World *world, Account account)
{
    if (!economy_of(world)->has_accounts || account.kind == ACCOUNT_OUTSIDE ||
        account.kind == ACCOUNT_BANK)
        return INFINITY;
    const int64_t *cents = account.kind == ACCOUNT_HOUSEHOLD      ? world->household.cash_cents
                           : account.kind == ACCOUNT_COMPANY      ? world->company.cash_cents
                           : account.kind == ACCOUNT_ENTREPRENEUR ? world->entrepreneur.cash_cents
                           : account.kind == ACCOUNT_FUND         ? world->great_work.fund_cents
                           : account.kind == ACCOUNT_TREASURY     ? world->district.treasury_cents
                                                                  : world->district.works_cents;
    return most((double)cents[account.row], 0);
}

void ledger_turn(World *world)
{
    FlowTable *flow = &world->flow;
    LedgerTable *ledger = &world->ledger;
    FOR_ROWS (row, flow) {
        flow->yesterday_cents[row] = flow->today_cents[row];
        if (!flow->today_cents[row] && !flow->outside_cents[row])
            continue;
        Row entry = table_add(&ledger->rows);
        ledger->day[entry] = world_day(world);
        ledger->district[entry] = flow->district[row];
        ledger->category[entry] = flow->category[row];
        ledger->cents[entry] = flow->today_cents[row];
        ledger->outside_cents[entry] = flow->outside_cents[row];
        flow->today_cents[row] = flow->outside_cents[row] = 0;
    }
}

Sum sum_text(double cents)
{
    char digits[20];
    double size = least(fabs(cents), 1e17) / 100;
    bool small = size < 100 && round(size * 100) != round(size) * 100;
    snprintf(digits, sizeof digits, small ? "%.2f" : "%.0f", size);
    Sum sum = {"-$"};
    char *out = sum.text + (cents <= -0.5 ? 2 : 1);
    out[-1] = '$';
    for (size_t i = 0, count = strlen(digits); i < count; i++) {
        if (!small && i > 0 && (count - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return sum;
}

Sum price_text(const World *world, const char *before, double cents)
{
    Sum sum = {""};
    if (economy_of(world)->has_prices)
        snprintf(sum.text, sizeof sum.text, "%s%.24s", before, sum_text(cents).text);
    return sum;
}

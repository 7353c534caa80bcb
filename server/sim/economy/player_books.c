#include "sim/economy/player_books.h"
#include "sim/economy/aid.h"
#include "sim/economy/economy.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/player_exit.h"
#include "sim/economy/player_rivals.h"
#include "sim/economy/player_spending.h"
#include "sim/economy/property.h"

/* How fast proven profit follows profit_cents. As it follows yesterday's, no single day moves it.
 */
#define PROVING_PER_YEAR 1.0

void player_note_profit(World *world, Row row, double cents)
{
    CompanyTable *company = &world->company;
    Row owner = company_entrepreneur(world, row);
    cents_add(&company->proven_cents[row],
              signed_cents(share_per_day(world, PROVING_PER_YEAR) *
                           (double)(company->profit_cents[row] - company->proven_cents[row])));
    /* Residents pay tax on what they draw. A player need never draw, so pays it on what is earned.
     */
    Row district = building_district(world, company_building(world, row));
    double earned = most((double)company->profit_cents[row], 0);
    int64_t tax = aid_relieve_tax(
        world, row, whole_cents(earned * world->district.tax_percent[district] / 100));
    amount_add(&world->district.income_today_cents[district], earned);
    pay(world, TILL(row), WALLET(owner), tax, MONEY_DIVIDENDS);
    pay(world, WALLET(owner), TREASURY(district), tax, MONEY_TAX);
    if (!economy_of(world)->has_accounts)
        cents_add(&world->entrepreneur.surplus_cents[owner], signed_cents(cents) - tax);
}

uint32_t firm_days_left(const World *world, Row head)
{
    uint32_t bad = world->company.bad_days[head];
    return bad ? (uint32_t)most(ceil(company_patience_days(world)) - bad, 1) : 0;
}

static void review_solvency(World *world, Row head, Row owner)
{
    CompanyTable *company = &world->company;
    if (!economy_of(world)->has_accounts)
        company->means_cents[head] = signed_cents(firm_means_cents(world, head));
    company->means_cents[head] +=
        pay(world, WALLET(owner), TILL(head),
            whole_cents(least((double)-company->means_cents[head], funds(world, WALLET(owner)))),
            MONEY_CAPITAL);
    company->bad_days[head] =
        company->means_cents[head] < 0 ? (uint32_t)least(company->bad_days[head] + 1.0, 1e6) : 0;
    uint32_t left = firm_days_left(world, head);
    if (company->bad_days[head] >= most(company_patience_days(world), 2))
        firm_give_up(world, head);
    else if (company->bad_days[head] == 1 || left == 1)
        news_tell(world, NO_ROW, building_point(world, company_building(world, head)),
                  "%s's firm %s cannot pay its way, and will be bankrupt in %u day%s",
                  text_of(world, company, player, head), text_of(world, company, name, head), left,
                  left == 1 ? "" : "s");
}

static void count_wealth(World *world)
{
    CompanyTable *company = &world->company;
    EntrepreneurTable *table = &world->entrepreneur;
    double *kept_up = memory_new(company->rows.end, sizeof *kept_up);
    FOR_ROWS (row, company) {
        if (company_is_players(world, row))
            kept_up[company_head(world, row)] += company_lasting_cents(world, row);
    }
    FOR_ROWS (row, table) {
        entrepreneur_pay_debts(world, row);
        table->wealth_cents[row] = signed_cents(entrepreneur_holdings_cents(world, row));
    }
    FOR_ROWS (row, company) {
        if (!company_is_players(world, row) || company->parent[row])
            continue;
        int64_t equity = economy_of(world)->has_accounts
                             ? company->means_cents[row] - company->debt_cents[row]
                             : 0;
        company->worth_cents[row] =
            signed_cents((double)equity + goodwill_cents(world, kept_up[row]));
        cents_add(&table->wealth_cents[company_entrepreneur(world, row)],
                  company->worth_cents[row]);
    }
    free(kept_up);
}

void entrepreneurs_close_day(World *world)
{
    CompanyTable *company = &world->company;
    if (!world->entrepreneur.rows.count)
        return;
    FOR_ROWS (row, company) {
        if (!company_is_players(world, row))
            continue;
        if (year_ends(world))
            company->invested[row] = 0;
        if (!company->parent[row])
            review_solvency(world, row, company_entrepreneur(world, row));
    }
    rivals_catch_up(world);
    landlords_appraise(world);
    count_wealth(world);
}

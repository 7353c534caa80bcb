#include "sim/economy/entrepreneurs.h"
#include "sim/economy/economy.h"
#include "sim/economy/finance.h"
#include <string.h>

Row company_entrepreneur(const World *world, Row company)
{
    return company_is_players(world, company)
               ? entrepreneur_named(world, text_of(world, company, player, company))
               : NO_ROW;
}

Row player_firm(const World *world, const char *player)
{
    FOR_ROWS (row, &world->company) {
        if (company_is_players(world, row) &&
            strcmp(text_of(world, company, player, row), player) == 0)
            return company_head(world, row);
    }
    return NO_ROW;
}

Rows entrepreneurs_firms(const World *world)
{
    Rows firms = {0};
    for (Row row = 0; row < world->entrepreneur.rows.end; row++)
        vec_push(&firms, NO_ROW);
    FOR_ROWS (row, &world->company) {
        Row owner = world->company.parent[row] ? NO_ROW : company_entrepreneur(world, row);
        if (owner < firms.count)
            firms.items[owner] = row;
    }
    return firms;
}

Row entrepreneur_enrol(World *world, const char *player)
{
    Row row = entrepreneur_named(world, player);
    if (row == NO_ROW) {
        row = table_add(&world->entrepreneur.rows);
        world->entrepreneur.player[row] = table_store_text(&world->entrepreneur.rows, player);
    }
    return row;
}

Rows firm_sites(const World *world, Row head)
{
    Rows sites = {0};
    vec_push(&sites, head);
    FOR_ROWS (row, &world->company) {
        if (world->company.parent[row] == world->company.rows.id[head])
            vec_push(&sites, row);
    }
    return sites;
}

double firm_equity_cents(const World *world, Row head)
{
    if (!economy_of(world)->has_accounts)
        return 0;
    double cents = (double)-world->company.debt_cents[head];
    Rows sites = firm_sites(world, head);
    FOR_EACH (site, &sites)
        cents += (double)world->company.cash_cents[*site] + company_stocks_cents(world, *site);
    vec_free(&sites);
    FOR_ROWS (row, &world->shipment) {
        Row seller = find_of(world, company, world->shipment.seller[row]);
        if (seller != NO_ROW && company_head(world, seller) == head)
            cents += (double)world->shipment.price_cents[row];
    }
    return cents;
}

double goodwill_cents(const World *world, double lasting_cents)
{
    return per_year(world, most(lasting_cents, 0)) * world->rules->firms.price_years;
}

double firm_worth_cents(const World *world, Row head)
{
    double lasting = 0;
    Rows sites = firm_sites(world, head);
    FOR_EACH (site, &sites)
        lasting += company_is_players(world, head) ? company_lasting_cents(world, *site)
                                                   : (double)world->company.profit_cents[*site];
    vec_free(&sites);
    return firm_equity_cents(world, head) + goodwill_cents(world, lasting);
}

double firm_may_part_with_cents(const World *world, Row head)
{
    return world->company.stake_cents[head] ? 0 : most(firm_equity_cents(world, head), 0);
}

double entrepreneur_holdings_cents(const World *world, Row row)
{
    const EntrepreneurTable *table = &world->entrepreneur;
    return (double)(table->cash_cents[row] + table->buildings_cents[row] +
                    table->surplus_cents[row] - table->owed_cents[row]);
}

double entrepreneur_wealth_cents(const World *world, Row row)
{
    Row head = player_firm(world, text_of(world, entrepreneur, player, row));
    return entrepreneur_holdings_cents(world, row) +
           (head == NO_ROW ? 0 : firm_worth_cents(world, head));
}

void entrepreneur_note_gift(World *world, Row row, int64_t cents)
{
    cents_add(&world->entrepreneur.season_start_cents[row], cents);
}

void entrepreneur_pay_debts(World *world, Row row)
{
    EntrepreneurTable *table = &world->entrepreneur;
    table->owed_cents[row] -=
        pay(world, WALLET(row), BANK,
            whole_cents(least(funds(world, WALLET(row)), (double)table->owed_cents[row])),
            MONEY_BAD_DEBTS);
}

void entrepreneur_leave_firm(World *world, Row row, int64_t unpaid_cents)
{
    EntrepreneurTable *table = &world->entrepreneur;
    int64_t before = table->owed_cents[row],
            deficit = whole_cents((double)-table->surplus_cents[row]);
    table->surplus_cents[row] += deficit;
    cents_add(&table->owed_cents[row], unpaid_cents + deficit);
    entrepreneur_pay_debts(world, row);
    table->wealth_cents[row] = signed_cents(entrepreneur_holdings_cents(world, row));
    if (table->owed_cents[row] <= before)
        return;
    table->bankruptcies[row]++;
    table->next_day[row] = world_day(world) + (uint32_t)world->rules->clock.days_per_year;
    news_tell(world, NO_ROW, (Point){0, 0}, "A firm has failed: %s is bankrupt, and owes %s",
              text_of(world, entrepreneur, player, row),
              worth_text(world, (double)table->owed_cents[row]).text);
}

Sum worth_text(const World *world, double cents)
{
    const Economy *economy = economy_of(world);
    return economy->has_accounts ? sum_text(cents)
                                 : economy->gift_text(round(cents / first_wage_cents(world)) + 0.0);
}

#include "sim/economy/entrepreneurs.h"
#include "sim/economy/economy.h"
#include "sim/economy/finance.h"
#include <string.h>

Row entrepreneur_named(const World *world, const char *player)
{
    FOR_ROWS (row, &world->entrepreneur) {
        if (strcmp(text_of(world, entrepreneur, player, row), player) == 0)
            return row;
    }
    return NO_ROW;
}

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

double firm_worth_cents(const World *world, Row head)
{
    return firm_equity_cents(world, head) + (double)world->company.goodwill_cents[head];
}

double firm_may_part_with_cents(const World *world, Row head)
{
    return world->company.stake_cents[head] ? 0 : most(firm_equity_cents(world, head), 0);
}

double entrepreneur_wealth_cents(const World *world, Row row)
{
    const EntrepreneurTable *table = &world->entrepreneur;
    Row head = player_firm(world, text_of(world, entrepreneur, player, row));
    return (double)(table->cash_cents[row] + table->surplus_cents[row] - table->owed_cents[row]) +
           (head == NO_ROW ? 0 : firm_worth_cents(world, head));
}

void entrepreneur_note_gift(World *world, Row row, int64_t cents)
{
    int64_t *start = &world->entrepreneur.season_start_cents[row];
    *start = signed_cents((double)(*start + cents));
}

Sum worth_text(const World *world, double cents)
{
    const Economy *economy = economy_of(world);
    return economy->has_accounts ? sum_text(cents)
                                 : economy->gift_text(round(cents / first_wage_cents(world)) + 0.0);
}

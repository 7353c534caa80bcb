/* What an entrepreneur sees: the open page, the players' companies, and their own firm. */
#include "game/business/limits.h"
#include "sim/economy/player_spending.h"
#include "view/layers/layers.h"
#include "view/pages/page.h"

void list_page_line(const Views *views, const Channel *channel, RowSet *rows)
{
    page_list(views->world, (BusinessPage)channel->key.level, (Id)channel->key.x, rows);
}

void list_site(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    FOR_ROWS (row, &world->company) {
        if (!company_is_players(world, row))
            continue;
        Point at = building_point(world, company_building(world, row));
        rows_add(rows, &(SiteRow){world->company.rows.id[row],
                                  text_of(world, company, name, row),
                                  text_of(world, company, player, row),
                                  {&at, 1}});
    }
}

void list_own_firm(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const char *player = channel_player(world, channel);
    Row row = entrepreneur_named(world, player);
    if (row == NO_ROW)
        return;
    Row head = player_firm(world, player);
    OwnFirmRow own = {.id = 1};
    double cash_cents = entrepreneur_holdings_cents(world, row), profit_cents = 0;
    if (head != NO_ROW) {
        own.company = world->company.rows.id[head];
        own.name = text_of(world, company, name, head);
        cash_cents = firm_means_cents(world, head) + (double)world->entrepreneur.cash_cents[row];
        Rows sites = firm_sites(world, head);
        FOR_EACH (site, &sites) {
            profit_cents += (double)world->company.profit_cents[*site];
            if (!own.troubled && company_limit(world, *site).is_trouble)
                own.troubled = world->company.rows.id[*site];
        }
        vec_free(&sites);
    }
    Sum cash = worth_text(world, cash_cents), trend = gain_text(world, profit_cents),
        wealth = worth_text(world, entrepreneur_wealth_cents(world, row));
    own.cash = cash.text;
    own.wealth = wealth.text;
    own.trend = profit_cents != 0 ? trend.text : "";
    rows_add(rows, &own);
}

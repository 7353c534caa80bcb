#include "sim/economy/player_exit.h"
#include "sim/economy/economy.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/player_spending.h"

Bid firm_bid(const World *world, Row head)
{
    double price = firm_worth_cents(world, head) * (1 - world->rules->entrepreneurs.selling_fee);
    return world->company.staff[head] && price >= 1 ? firm_best_bid(world, head, price) : NO_BID;
}

void firm_sell_up(World *world, Row head, Bid bid)
{
    Row seller = company_entrepreneur(world, head);
    firm_sell(world, head, bid);
    if (!economy_of(world)->has_accounts)
        cents_add(&world->entrepreneur.surplus_cents[seller], bid.cents);
    entrepreneur_leave_firm(world, seller, 0);
}

void firm_transfer(World *world, Row head, const char *buyer)
{
    Row seller = company_entrepreneur(world, head), own = player_firm(world, buyer);
    Rows sites = firm_sites(world, head);
    entrepreneur_enrol(world, buyer);
    company_note(world, head, COMPANY_SOLD, 0, buyer, 0);
    FOR_EACH (site, &sites) {
        if (own == NO_ROW)
            company_set_player(world, *site, buyer);
        else
            company_join_firm(world, *site, own);
    }
    vec_free(&sites);
    if (seller != NO_ROW)
        entrepreneur_leave_firm(world, seller, 0);
}

void firm_give_up(World *world, Row head)
{
    Row owner = company_entrepreneur(world, head);
    double lacking = -firm_own_funds_cents(world, head);
    Rows sites = firm_sites(world, head);
    VEC(Closure) closures = {0};
    bool needed = false;
    FOR_EACH (site, &sites) {
        needed |= company_is_needed(world, *site);
        vec_push(&closures,
                 (Closure){*site, {lacking > 0 ? REASON_NO_CASH : REASON_OWNER_CLOSED, 0}});
    }
    if (lacking > 0 && needed && world->company.staff[head]) {
        int64_t unpaid = whole_cents(-firm_equity_cents(world, head));
        world->company.means_cents[head] = signed_cents(firm_means_cents(world, head));
        firm_restructure(world, head);
        entrepreneur_leave_firm(world, owner, unpaid);
    } else {
        companies_wind_up(world, closures.items, closures.count);
    }
    vec_free(&closures);
    vec_free(&sites);
}

void firm_dispose_of(World *world, Row head)
{
    Bid bid = firm_bid(world, head);
    if (bid.cents)
        firm_sell_up(world, head, bid);
    else
        firm_give_up(world, head);
}

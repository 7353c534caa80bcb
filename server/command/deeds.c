#include "command/deeds.h"
#include "sim/economy/market.h"
#include "sim/economy/player_spending.h"
#include <string.h>

bool deed_is_by(const World *world, Row deed, const char *player)
{
    return strcmp(text_of(world, deed, player, deed), player) == 0;
}

Row deed_before(const World *world, const char *player, Row row)
{
    while (row-- > 0) {
        if (world->deed.rows.id[row] && deed_stands(world, row) && deed_is_by(world, row, player))
            return row;
    }
    return NO_ROW;
}

void deed_charge_firm(World *world, Row deed, Row firm, Cost cost)
{
    int64_t cents = world->deed.price_cents[deed] = cost_cents(world, cost);
    world->deed.company[deed] = world->company.rows.id[firm];
    firm_raise(world, firm, (double)cents);
    pay(world, TILL(firm), WORKS(district_row(world->deed.district[deed])), cents,
        MONEY_INVESTMENT);
}

void deed_refund(World *world, Row deed, double share)
{
    Row own = district_row(world->deed.district[deed]);
    int64_t price = world->deed.price_cents[deed], refund = llround(share * (double)price);
    Row firm = find_of(world, company, world->deed.company[deed]);
    if (!world->deed.company[deed])
        pay(world, WORKS(own), TREASURY(own), refund, MONEY_WORKS);
    else if (firm != NO_ROW && world->company.player[firm].size)
        firm_take_back(world, firm, WORKS(own), refund);
    else
        refund = 0;
    pay(world, WORKS(own), OUTSIDE, price - refund, MONEY_BUILDERS);
    amount_add(&world->district.materials[own], share * world->deed.materials[deed]);
    amount_add(&world->district.labour_days[own], share * world->deed.labour_days[deed]);
}

#include "command/deeds.h"
#include "sim/economy/market.h"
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

void deed_refund(World *world, Row deed, double share)
{
    Row own = district_row(world->deed.district[deed]);
    int64_t price = world->deed.price_cents[deed], refund = llround(share * (double)price);
    pay(world, WORKS(own), TREASURY(own), refund, MONEY_WORKS);
    pay(world, WORKS(own), OUTSIDE, price - refund, MONEY_BUILDERS);
    amount_add(&world->district.materials[own], share * world->deed.materials[deed]);
    amount_add(&world->district.labour_days[own], share * world->deed.labour_days[deed]);
}

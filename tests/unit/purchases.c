#include "tests/unit/purchases.h"
#include "sim/economy/rounds.h"

Outings plan_purchases(World *world, bool can_shop)
{
    Census households = census_of_households(world, WHOLE);
    Shops *shops = shops_open(world, WHOLE);
    Outings outings = {0};
    Visits visits = {0};
    FOR_ROWS (row, &world->household) {
        visits.count = 0;
        shops_plan(shops, row, census_members(&households, row), can_shop, &visits);
        FOR_EACH (visit, &visits)
            vec_push(&outings, (Outing){row, *visit});
    }
    shops_close(shops);
    vec_free(&visits);
    census_free(&households);
    return outings;
}

void finish_rounds(World *world)
{
    FOR_ROWS (row, &world->shipment) {
        while (world->shipment.rows.id[row] && is_round(world, row))
            round_arrive(world, row);
    }
}

void have_purchases_brought(World *world)
{
    Outings outings = plan_purchases(world, false);
    vec_free(&outings);
    finish_rounds(world);
}

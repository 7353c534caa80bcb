#include "sim/economy/property.h"
#include "sim/economy/bank.h"
#include "sim/economy/savings.h"

static void title_void(World *world, Row title)
{
    int64_t *debt = &world->title.mortgage_cents[title];
    *debt -= savings_draw(world, row_of(world, person, world->title.owner[title]), BANK, *debt,
                          MONEY_LOANS);
    bank_write_off(world, BANK, debt, 0);
    table_remove(&world->title.rows, title);
}

int64_t property_burn(World *world, Row building)
{
    FOR_ROWS (title, &world->title) {
        if (world->title.building[title] == world->building.rows.id[building])
            title_void(world, title);
    }
    int64_t cents = whole_cents(world->building.price_cents[building]);
    world->building.rent_cents[building] = world->building.price_cents[building] = 0;
    return cents;
}

#include "sim/upgrade.h"
#include "sim/economy/finance.h"
#include "sim/economy/planning.h"
#include "sim/land/first_owners.h"

void sim_upgrade(World *world)
{
    FOR_ROWS (row, &world->company)
        company_open_stocks(world, row);
    goods_count_makers(world);
    finance_begin(world);
    firms_appraise(world);
    property_found(world);
}

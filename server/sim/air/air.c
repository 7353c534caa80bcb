#include "sim/air/air.h"
#include "sim/air/deliveries.h"
#include "sim/air/junction_risk.h"
#include "sim/air/register.h"

void air_advance(World *world, Pool *pool)
{
    world->air.announced.count = world->air.words.count = 0;
    if (world->agent.rows.count) {
        register_roll(world);
        register_announce(world);
    } else {
        world->air.due.count = 0;
    }
    deliveries_order(world);
    if (world->delivery.rows.count)
        deliveries_fly(world);
    junction_risk_watch(world, pool);
}

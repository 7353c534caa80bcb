#include "sim/economy/port.h"
#include "world/prices.h"

/* A hamlet trades as if it had this many more residents. */
#define HINTERLAND 100.0

Row port_building(const World *world)
{
    if (!world->rules->port.open || world->world.crisis[0] == CRISIS_STRIKE)
        return NO_ROW;
    return find_of(world, building, world->world.port[0]);
}

double port_price_cents(const World *world, Row good)
{
    return world->good.world_price_cents[good] * world->rules->port.import_markup;
}

static double quota(const World *world, Row good)
{
    if (world->rules->good.items[good].import_price > 0)
        return INFINITY;
    double residents = most(world->person.rows.count, 1);
    return world->good.demand[good] * world->rules->port.import_share *
           (residents + 4 * HINTERLAND) / residents;
}

double port_offer(const World *world, Row good, double amount, Row building, Cause *refusal)
{
    Row port = port_building(world);
    if (port == NO_ROW || world->rules->good.items[good].service) {
        *refusal = (Cause){REASON_PORT_CLOSED, 0};
        return 0;
    }
    if (world->building.region[port] != world->building.region[building] ||
        world->building.stranded[port]) {
        *refusal =
            (Cause){REASON_CUT_OFF,
                    world->building.rows.id[building_is_served(world, port) ? building : port]};
        return 0;
    }
    *refusal = (Cause){REASON_PORT_FULL, good + 1};
    amount = least(amount, quota(world, good) - world->good.imported[good]);
    /* Without money, the town barters. */
    if (!has_money(world))
        amount =
            least(amount, (double)world->world.credit_cents[0] / port_price_cents(world, good));
    return most(amount, 0);
}

void port_sell(World *world, Row good, double amount)
{
    world->good.imported[good] = least(world->good.imported[good] + amount, AMOUNT_MAX);
    if (!has_money(world))
        world->world.credit_cents[0] -= whole_cents(amount * port_price_cents(world, good));
}

double port_appetite(const World *world, Row good)
{
    const GoodRules *rules = &world->rules->good.items[good];
    if (rules->service)
        return 0;
    double world_price = world->good.world_price_cents[good];
    double most_cents = world->rules->port.exports_per_day * first_wage_cents(world) *
                        (world->person.rows.count + HINTERLAND);
    /* A town without money exports only to pay for its imports. */
    double keenness = has_money(world)
                          ? (1.25 - world->good.price_cents[good] / world_price) / 0.6
                          : 0.3 - (double)world->world.credit_cents[0] / most(10 * most_cents, 1);
    return most_cents * clamp(keenness, 0, 1) / world_price;
}

#include "sim/economy/port.h"
#include "sim/economy/economy.h"
#include "sim/economy/laws.h"
#include "world/gateways.h"
#include "world/great_works.h"
#include "world/prices.h"

/* A hamlet trades as if it had this many more residents. */
#define HINTERLAND 100.0

Row port_main(const World *world)
{
    Row best = find_of(world, building, world->world.port[0]);
    FOR_ROWS (row, &world->gateway) {
        Row building = gateway_building(world, row);
        if (best != NO_ROW && building_is_served(world, best))
            break;
        if (building != NO_ROW && (best == NO_ROW || building_is_served(world, building)))
            best = building;
    }
    return best;
}

Row port_building(const World *world)
{
    bool closed = !world->rules->port.open || world->world.crisis[0] == CRISIS_STRIKE;
    return closed ? NO_ROW : port_main(world);
}

static double pull_of(const World *world, Row port, RoadKind kind, Row building)
{
    if (port == NO_ROW || !building_is_served(world, port))
        return 0;
    double km =
        1 + point_distance(building_point(world, port), building_point(world, building)) / 1000;
    return (1 << (ROAD_STREET - (kind < ROAD_STREET ? kind : ROAD_STREET))) / (km * km);
}

Row port_choose(const World *world, Row building, Luck *luck)
{
    Row chosen = port_main(world);
    if (world->building.region[building] || !world->gateway.rows.count)
        return chosen;
    double total =
        pull_of(world, find_of(world, building, world->world.port[0]), ROAD_MOTORWAY, building);
    FOR_ROWS (row, &world->gateway) {
        Row gateway = gateway_building(world, row);
        double pull = pull_of(world, gateway, world->gateway.kind[row], building);
        total += pull;
        chosen = luck_share(luck) * total < pull ? gateway : chosen;
    }
    return chosen;
}

Point port_point(const World *world)
{
    Row port = port_main(world);
    return port == NO_ROW ? (Point){0, 0} : building_point(world, port);
}

bool port_sells(const World *world, Row good)
{
    return !world->rules->good.items[good].service && good_tier(world->rules, good) == 0;
}

double port_price_cents(const World *world, Row good)
{
    return port_world_price_cents(world, good) * world->rules->port.import_markup *
           tariff_factor(world);
}

static double quota(const World *world, Row good)
{
    if (world->rules->good.items[good].import_price > 0)
        return INFINITY;
    double residents = most(world->person.rows.count, 1);
    return world->good.demand[good] * world->rules->port.import_share *
           (residents + 4 * HINTERLAND) / residents / tariff_factor(world);
}

bool port_is_blighted(const World *world, Row good)
{
    if (world->world.crisis[0] != CRISIS_BLIGHT)
        return false;
    bool blighted = world->rules->good.items[good].food;
    FOR_EACH (process, &world->rules->process) {
        if (!goods_include(&process->inputs, good))
            continue;
        FOR_EACH (output, &process->outputs)
            blighted |= world->rules->good.items[output->good].food;
    }
    FOR_EACH (process, &world->rules->process)
        blighted |= process->land == GROUND_FIELD && goods_include(&process->outputs, good);
    return blighted;
}

double port_offer(const World *world, Row good, double amount, Row building, Cause *refusal)
{
    Row port = port_building(world);
    if (port == NO_ROW || !port_sells(world, good)) {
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
    if (port_is_blighted(world, good)) {
        *refusal = (Cause){REASON_BLIGHT, 0};
        return 0;
    }
    *refusal = (Cause){REASON_PORT_FULL, good + 1};
    amount = least(amount, quota(world, good) - world->good.imported[good]);
    amount =
        least(amount, economy_of(world)->import_limit_cents(world) / port_price_cents(world, good));
    return most(amount, 0);
}

void port_sell(World *world, Row good, double amount)
{
    world->good.imported[good] = least(world->good.imported[good] + amount, AMOUNT_MAX);
    if (economy_of(world)->note_trade)
        economy_of(world)->note_trade(world, -whole_cents(amount * port_price_cents(world, good)));
}

double port_appetite(const World *world, Row good)
{
    const GoodRules *rules = &world->rules->good.items[good];
    if (rules->service)
        return 0;
    double most_cents = world->rules->port.exports_per_day * first_wage_cents(world) *
                        (world->person.rows.count + HINTERLAND);
    if (work_is_open(world, freight_work(world)))
        most_cents *= 1 + EXPORT_GAIN * work_rules(world, freight_work(world))->gain;
    double share = economy_of(world)->export_share(world, good, most_cents);
    /* The outside pays more for what it is short of, and takes more of it too. */
    return most_cents * clamp(share, 0, 1) * port_price_factor(world, good) /
           world->good.world_price_cents[good];
}

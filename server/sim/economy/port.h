/* server/sim/economy/port.h
 *
 * The town's trade with the outside, by its port or its gateways. The outside sells only what the
 * town's companies lack: cheap imports would drain a town's money just when it is weakest.
 */
#pragma once
#include "sim/economy/money.h"

/* The port, or else the foremost gateway that lorries reach, or else any; or NO_ROW. */
Row port_main(const World *world);
/* That, or NO_ROW while the town is closed. */
Row port_building(const World *world);
/* That by which one load or family goes between a building and the outside: more likely a near one,
 * and one on a greater road. Needs port_building. */
Row port_choose(const World *world, Row building, Luck *luck);
/* Where it is, or 0,0. */
Point port_point(const World *world);
/* Whether the outside ever supplies a good: no service, and nothing of the higher tiers. */
bool port_sells(const World *world, Row good);

/* A good's price outside today, as a multiple of the usual. */
static inline double port_price_factor(const World *world, Row good)
{
    return 1 + world->good.world_swing[good];
}

static inline double port_world_price_cents(const World *world, Row good)
{
    return world->good.world_price_cents[good] * port_price_factor(world, good);
}

/* A blight is all over the country, which has no food or makings of it to sell. */
bool port_is_blighted(const World *world, Row good);
/* What an import costs. */
double port_price_cents(const World *world, Row good);
/* How much of this amount it will still sell today to someone in that building, or why none. */
double port_offer(const World *world, Row good, double amount, Row building, Cause *refusal);
/* Notes a sale within that offer. The caller pays. */
void port_sell(World *world, Row good, double amount);
/* How much of a good the outside takes today, at its price in town. */
double port_appetite(const World *world, Row good);

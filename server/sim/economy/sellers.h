/* server/sim/economy/sellers.h
 *
 * A household's choice of seller. A few come to its mind, more likely those that are near and much
 * heard of, and it compares them by price, quality and the time to reach them. Stocks change from
 * slice to slice, so the index is a grid, which takes no sorting to build.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/slice.h"
#include "world/beyond.h"

/* What is on sale to one slice of the households. */
typedef struct Sellers Sellers;

/* The market must outlast it. */
Sellers *sellers_open(World *world, const Market *market, Slice slice);
void sellers_close(Sellers *sellers);

typedef struct {
    Row household, good;
    bool calls; /* It means to go there, so the building must not be shut down. */
    Luck *luck;
} Shopper;

/* About how long it takes them to get from home to a point, in true minutes. */
double shopper_minutes(const World *world, Row household, Point to);
/* The stock that they choose, or NO_ROW. This much of it is then spoken for. One that they
 * would rather have had, but that has none left, hears of it and plans for more. */
Row sellers_choose(Sellers *sellers, const Shopper *shopper, double amount);
/* For those who would go to the nearest shop: a stock with plenty that is worth the further way,
 * or NO_ROW. */
Row sellers_better_buy(Sellers *sellers, const Shopper *shopper, Row nearest, double amount);
/* The building that they have chosen in town, or a place beyond the gateways that draws them more.
 */
PlaceBeyond sellers_here_or_beyond(const Sellers *sellers, Row household, Row building, Luck *luck);

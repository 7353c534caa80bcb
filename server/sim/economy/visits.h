/* server/sim/economy/visits.h
 *
 * Each morning a household sees what it has to buy today, and from whom. It goes for what it can,
 * and orders the rest. A visit that is not made is asked for again tomorrow, or becomes an order.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/people/census.h"

typedef struct {
    Purpose purpose;
    Id building;
    uint32_t beyond_m; /* How much further it is, if the building is a gateway. */
    Row patient;       /* Who must go, or NO_ROW if any adult may. */
    bool needed;       /* It is for food or treatment. */
} Visit;

typedef VEC(Visit) Visits;

/* The sellers, with the share of their stock that is for one slice of the households. */
typedef struct Shops Shops;

Shops *shops_open(World *world, Slice slice);
/* Adds a household's visits, and places its orders. `can_shop` is whether anyone can go today. */
void shops_plan(Shops *shops, Row household, Members members, bool can_shop, Visits *visits);
/* After the last slice, it sends out the rounds. */
void shops_close(Shops *shops);

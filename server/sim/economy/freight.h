/* server/sim/economy/freight.h
 *
 * Goods on the road. A load leaves its seller's stock when it is ordered, and is paid for when its
 * lorry arrives. One that cannot arrive goes back.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/travel/journey.h"

/* Companies order tomorrow's inputs, and send what the outside will buy to the port. */
void freight_order(World *world);
/* Orders what a site still needs, unless that is on its way. */
void freight_order_materials(World *world, Market *market, Row site);
/* The stock from which a player's company orders an input first, or NO_ROW. It is never another
 * player's, as steering custom takes a contract. */
Row preferred_stock(const World *world, Row input);
/* The supplier may be NO_ROW. */
void stock_prefer(World *world, Row input, Row supplier);
/* Adds the journeys of the loads that are due to leave. */
void freight_dispatch(World *world, Journeys *journeys);

/* Each removes the shipment; the caller removes its lorry. */
void freight_deliver(World *world, Id shipment_id);
void freight_return(World *world, Id shipment_id);

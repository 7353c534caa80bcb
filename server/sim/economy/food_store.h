/* server/sim/economy/food_store.h
 *
 * Each district may keep a store of food, bought by the port. No blight reaches it. A resident who
 * can order no supper elsewhere is sent some of it, and pays the world's price as far as they can.
 */
#pragma once
#include "sim/economy/treasury.h"

/* How many days it would feed all the district's residents. */
double food_store_days(const World *world, Row district);
Cost food_store_cost(const World *world, double rations);
void food_store_fill(World *world, Row district, double rations);
/* Where it is kept: in the building nearest the district's centre. NO_ROW if it has none. */
Row food_store_building(const World *world, Row district);
/* Sends up to this much from there on today's rounds. */
void food_store_send(World *world, Row store, Row household, Row good, double amount);
void food_stores_spoil(World *world);

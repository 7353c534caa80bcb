/* server/sim/economy/food_store.h
 *
 * Each district may keep a store of food, bought by the port. No blight reaches it. A resident who
 * can get no supper elsewhere draws on it, and pays the world's price as far as they can.
 */
#pragma once
#include "sim/economy/treasury.h"

/* How many days it would feed all the district's residents. */
double food_store_days(const World *world, Row district);
Cost food_store_cost(const World *world, double rations);
void food_store_fill(World *world, Row district, double rations);
/* Tops up a household's pantry to a day's food. */
void food_store_draw(World *world, Row household);
void food_stores_spoil(World *world);

/* server/sim/economy/goods.h
 *
 * Making goods, and passing them on at midnight. There is no money: every company on the town's
 * roads gives what it has made, and what there is is shared in proportion to need.
 */
#pragma once
#include "world/world.h"

/* Adds an empty stock for each of a new company's inputs and outputs. */
void goods_open_stocks(World *world, Row company);
void goods_close_stocks(World *world, Row company);
/* Fills every store, as for a town that was already at work before its first day. */
void goods_fill_stocks(World *world);

/* A worker's output and practice from this share of a shift, as far as the inputs last. */
void goods_work(World *world, Row worker, double share);
/* Residents take what they want. Returns the share of them that there was food for. */
double goods_consume(World *world);
/* Companies restock, surplus leaves town, and each company's day is closed. */
void goods_deliver(World *world);

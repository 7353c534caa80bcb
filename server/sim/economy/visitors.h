/* server/sim/economy/visitors.h
 *
 * Shopping across the map's edge. The country around is taken to be like the town: it has the same
 * goods at the same prices, and its people come to buy as much of each as residents buy there.
 */
#pragma once
#include "sim/economy/market.h"

bool beyond_sells(const World *world, Row good);
/* Buys up to this much beyond a gateway, for up to this much. Returns how much they got. */
double beyond_buy(World *world, Row good, double amount, double budget_cents, Account buyer);
/* Learns what residents buy beyond. */
void visitors_close_day(World *world);
/* A visitor buys up to this much of a good from whoever sells it in a building. */
void visitor_buy(World *world, Row building, Row good, double amount);

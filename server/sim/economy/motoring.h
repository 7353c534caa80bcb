/* server/sim/economy/motoring.h
 *
 * The money of cars and bicycles. They are bought from outside and sold there; in a closed town, to
 * and from the district. Fees and the tax on fuel go to districts, and garages get the rest.
 */
#pragma once
#include "sim/economy/money.h"

/* For so many years of the going wage. False if they cannot pay what even an old one costs. */
bool vehicle_buy(World *world, Row person, double price_years);
void car_sell(World *world, Row car);
/* Pays what drivers have come to owe in this tick. */
void charges_collect(World *world);

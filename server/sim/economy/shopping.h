/* server/sim/economy/shopping.h
 *
 * What households buy. Food is fetched on a trip to a shop; the rest, and any food that the trip
 * did not bring, is bought at the end of the day.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/people/census.h"

/* A household fills its pantry to this many days. */
#define PANTRY_DAYS 3.0

/* What a day's food for one costs just now. */
double ration_cents(const World *world);
/* One resident's other wants for a day, at world prices, as far as they are to be had. */
double usual_wants_cents(const World *world);
/* What its purse holds beyond its food money, at that cost of a day's food; negative if it is
 * short. */
double household_spare_cents(const World *world, Row household, double ration);
/* A position among some foods, drawn by how much of each residents usually eat. */
size_t food_draw(const World *world, const Rows *foods, Luck *luck);
/* A slice of the households, starting from a different one each day. The caller frees the list. */
Rows households_in_turn(const World *world, Slice slice, const char *purpose);
bool household_lacks_food(const World *world, Row household);
void household_lack_nothing(World *world, Row household);
/* Fills a shopper's pantry from the company that they have come to. */
void shopping_visit(World *world, Row person, Row company);
/* Every household eats, and spends on other things. Marks who went hungry. */
void shopping_close_day(World *world, Slice slice);

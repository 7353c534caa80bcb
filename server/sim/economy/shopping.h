/* server/sim/economy/shopping.h
 *
 * What a household buys over a counter, and what it eats. visits.h says where it goes.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/people/census.h"

/* A household fills its pantry to this many days. */
#define PANTRY_DAYS 3.0

/* What a day's food for one costs just now. */
double ration_cents(const World *world);
/* What its purse holds beyond its food money, at that cost of a day's food; negative if it is
 * short. */
double household_spare_cents(const World *world, Row household, double ration);
/* What it can spend on a good: all it has on food, and on the rest what it can spare. */
double household_means_cents(const World *world, Row household, Row good);
/* How much food would fill its pantry. */
double pantry_room(const World *world, Row household);
/* Whether it is time to fill it. */
bool pantry_is_low(const World *world, Row household);
/* Whether someone would go hungry tonight on what it has. */
bool household_lacks_supper(const World *world, Row household);
/* Puts what it has paid for in its pantry, or adds it to its comfort. */
void household_take_home(World *world, Row household, Row good, double amount, double quality);

/* A food, drawn by how much of each residents usually eat; NO_ROW if they eat none. */
Row food_draw(const World *world, Luck *luck);
/* A slice of the households, starting from a different one each day. The caller frees the list. */
Rows households_in_turn(const World *world, Slice slice, const char *purpose);
/* Founders have been shopping on different days. */
void pantries_begin(World *world);

/* For someone who has come to their `place` as a customer. They buy what their household wants of
 * what is sold there, or else a day's worth for one. A clinic treats them if they are ill. */
void shopping_visit(World *world, Row person);
/* Whether a company has something light in stock that a household might send for. */
bool shop_sends_parcels(const World *world, Row company);
/* A day's worth for one of that, which has been brought to a person's home. */
void shopping_take_parcel(World *world, Row person, Row company);

/* Every household eats. Marks who went hungry. */
void shopping_close_day(World *world, Slice slice);

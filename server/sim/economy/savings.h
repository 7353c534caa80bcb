/* server/sim/economy/savings.h
 *
 * What persons keep at the bank. A purse is for the next few days, and savings are for years: any
 * sum that is years of an income goes into or comes out of savings, or the town would spend it at
 * once. Partners draw on each other's.
 */
#pragma once
#include "sim/economy/money.h"
#include "sim/slice.h"

/* What goes into and comes out of savings in a day. */
typedef struct {
    double in_cents, out_cents;
} Saving;

/* From 0 to 3, and 1 on average. It lasts for life. */
double person_thrift(const World *world, Row person);
/* At the usual rate of interest, when a day's food costs `ration`. */
Saving savings_usual(const World *world, Row person, double ration);
/* About what someone of their age, pay and thrift has put by, for one whose past is not known. */
double savings_of_a_life_cents(const World *world, Row person, double ration);

/* Theirs and their partner's. */
int64_t savings_cents(const World *world, Row person);
/* What they could put into a firm: those, and half of their household's purse. Infinite without
 * money. */
double savings_spare_cents(const World *world, Row person);
/* Pays this much of that, or all if that is less, savings first. Returns what moved. */
int64_t savings_draw(World *world, Row person, Account to, int64_t cents, Category category);
/* Moves a sum from their household's purse, where it has just been paid, into their savings. */
void savings_deposit(World *world, Row person, int64_t cents);
/* Everyone gets their interest, and saves or draws; for food and arrears, as much as they need. */
void savings_close_day(World *world, Slice slice);

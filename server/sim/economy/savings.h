/* server/sim/economy/savings.h
 *
 * What persons keep at the bank. A purse is for the next few days, and savings are for years: any
 * sum that is years of an income goes into or comes out of savings, or the town would spend it at
 * once. Partners draw on each other's.
 */
#pragma once
#include "sim/economy/money.h"

/* Theirs and their partner's. */
int64_t savings_cents(const World *world, Row person);
/* What they could put into a firm: those, and half of their household's purse. Infinite without
 * money. */
double savings_spare_cents(const World *world, Row person);
/* Pays this much of that, or all if that is less, savings first. Returns what moved. */
int64_t savings_draw(World *world, Row person, Account to, int64_t cents, Category category);
/* Moves a sum from their household's purse, where it has just been paid, into their savings. */
void savings_deposit(World *world, Row person, int64_t cents);

/* server/sim/economy/ownership.h
 *
 * Firms change hands, and stay open as they do: heirs take them, rivals and residents buy them, and
 * the bank hands over one that is too large to let fail.
 */
#pragma once
#include "sim/economy/companies.h"

/* Deals with the firms whose owner has gone, retires today or would sell; never a player's. */
void firms_change_hands(World *world);
/* The bank forgives what a firm cannot pay, and its owner loses it to the best of its staff. */
void firm_restructure(World *world, Row head);

typedef struct {
    Row rival, resident; /* The head of a firm or, if that is NO_ROW, a person. */
    int64_t cents;
} Bid;

#define NO_BID ((Bid){NO_ROW, NO_ROW, 0})

/* Who in the town would pay most of this price, leaving players aside. */
Bid firm_best_bid(const World *world, Row head, double price_cents);
void firm_sell(World *world, Row head, Bid bid);
/* Pays its price. With no owner left, that falls to the district. */
void firm_pay_owner(World *world, Row head, Account buyer, int64_t cents);

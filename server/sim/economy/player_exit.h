/* server/sim/economy/player_exit.h
 *
 * The ways in which a player parts with a firm. Whatever it cannot pay, they owe.
 */
#pragma once
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/ownership.h"

/* The best that a resident or a resident's firm would pay for it; no cents if nobody would. */
Bid firm_bid(const World *world, Row head);
void firm_sell_up(World *world, Row head, Bid bid);
/* To another player, as further sites if they have a firm. The caller moves the price. */
void firm_transfer(World *world, Row head, const char *buyer);
/* Closes all of it or, if it has failed and the town cannot do without it, lets the bank hand it
 * to its best worker. */
void firm_give_up(World *world, Row head);
/* The same, unless somebody would buy it. */
void firm_dispose_of(World *world, Row head);

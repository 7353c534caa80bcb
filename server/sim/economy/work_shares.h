/* server/sim/economy/work_shares.h
 *
 * Districts' shares in the great works. A share is of a work's price, its upkeep and its places.
 * What is paid for shares waits in the work's fund until it is spent or refunded.
 */
#pragma once
#include "common/text.h"
#include "sim/economy/treasury.h"
#include "world/great_works.h"

/* Of the whole town, in a day, lately. */
double income_per_resident_cents(const World *world);
/* What it costs, or would if it were proposed now, and how many residents it has places for. */
Cost work_cost(const World *world, Row work);
uint32_t work_places(const World *world, Row work);

static inline Cost share_cost(const World *world, Row work, int percent)
{
    return cost_scaled(work_cost(world, work), percent / 100.0);
}

/* A day's. Without money, it is all in shifts. */
Cost work_upkeep(const World *world, Row work, int percent);
/* Such as "$48,000, and $480 a day in upkeep". */
void share_tell_price(Text *text, const World *world, Row work, int percent);
/* That a district holds or, for NO_ROW, that all do. */
int share_percent(const World *world, Row work, Row district);
int share_largest_percent(const World *world);
/* The share that would give each of a district's residents a place. */
int share_needed_percent(const World *world, Row work, Row district);
/* What all of a district's shares have cost. */
int64_t work_shares_cents(const World *world, Row district);

/* The buyer pays the cost price to the seller or, for NO_ROW, into the fund. */
void share_sell(World *world, Row work, Row seller, Row buyer, int percent);
/* Removes all its shares, and gives back what they cost. */
void shares_refund(World *world, Row work);
/* Spends what is left in the fund of a finished work. */
void work_pay_builders(World *world, Row work);
/* Shareholders pay a day's upkeep of an open work, or go without their places. */
void work_keep_up(World *world, Row work);
/* Sets each district's cover. */
void work_allot_places(World *world, Row work);

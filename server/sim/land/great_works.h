/* server/sim/land/great_works.h
 *
 * The life of a great work: what the town lacks for it, its site, its funding, its building and its
 * opening. A site waits until all its shares are paid for, and is then built as any other.
 */
#pragma once
#include "sim/economy/work_shares.h"
#include "sim/land/great_work_sites.h"

typedef struct {
    size_t count;
    Cause items[4];
} Lacks;

/* What keeps an unplanned one from being proposed. */
Lacks work_lacks(const World *world, Row work);
/* One of those, or REASON_UNFUNDED, in words. */
void work_tell_lack(Text *text, const World *world, Reason reason, Row work);
/* Fixes its price and marks out its site. */
void work_propose(World *world, Row work, const Siting *siting);
/* The last on which shares can be taken. */
uint32_t work_last_funding_day(const World *world, Row work);
/* Begins building, if every share is paid for. */
void work_begin_if_funded(World *world, Row work);
/* Clears the site of one that is not yet funded, and refunds its shares. */
void work_give_up(World *world, Row work);
/* Of one that is being built, from 0 to 1. */
double work_progress(const World *world, Row work);

void great_works_count_skilled(World *world);
/* Each hour: opens those that are finished. */
void great_works_open(World *world);
/* Upkeep, places, and giving up those that were not funded in time. */
void great_works_close_day(World *world);

/* server/sim/economy/work.h
 *
 * A shift: what it makes, pays and teaches.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/slice.h"

/* Credits this share of a worker's day, as far as their company's plan and inputs go. */
void work_shift(World *world, Row worker, double share);
/* Likewise of a commuter's, whose pay leaves the town. */
void work_by_commuter(World *world, Row row, double share);
/* Output and pay are booked evenly through the week: a day off counts as the last working day did.
 */
void work_credit_days_off(World *world, Slice slice);

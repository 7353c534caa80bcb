/* tests/unit/housing.h
 *
 * Households to stage a case with.
 */
#pragma once
#include "sim/economy/property.h"
#include "tests/unit/fixtures.h"

/* Takes every title and all savings away, so that a case starts from nothing. */
void dispossess(World *world);
/* Someone of working age with a job, who lives alone. */
Row single_worker(const World *world);
/* Has the outside give or take what leaves the purse at this sum. */
void set_purse(World *world, Row household, int64_t cents);
void give_savings(World *world, Row person, int64_t cents);
/* Over their titles to a building or, with NO_ROW, to any. */
double share_held(const World *world, Row person, Row building);
/* A card, or its troubles alone. It lasts until the next call. */
const char *card_of(const World *world, Subject subject, Id id, bool only_troubles);

/* tests/unit/purchases.h
 *
 * A day's purchases, without its journeys. The town cannot be run afterwards.
 */
#pragma once
#include "sim/economy/visits.h"

typedef struct {
    Row household;
    Visit visit;
} Outing;

typedef VEC(Outing) Outings;

/* Every household's morning. The caller frees the list. */
Outings plan_purchases(World *world, bool can_shop);
/* Takes every round to its end. */
void finish_rounds(World *world);
/* Both, with nobody able to go out. */
void have_purchases_brought(World *world);

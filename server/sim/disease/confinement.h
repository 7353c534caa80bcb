/* server/sim/disease/confinement.h
 *
 * What keeps people in: their illness, a quarantine on their home, or a closed building.
 */
#pragma once
#include "sim/economy/market.h"
#include "world/disease.h"

static inline bool is_kept_from(const World *world, Row person, Id building)
{
    return is_confined(world, person) || shutdown_of(world, building) != NO_ROW;
}

/* Has them leave at once if they are in a building where they may no longer be. */
void confinement_recall(World *world, Row person);

/* Closes buildings, given as rows, to the end of a day. None closes sooner than it would have. */
void shutdowns_order(World *world, const Rows *buildings, uint32_t last_day, Id deed);
void shutdown_lift(World *world, Row row);
/* As a day begins. */
void shutdowns_expire(World *world);

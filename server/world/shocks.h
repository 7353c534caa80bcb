/* server/world/shocks.h
 *
 * What the sources of shocks share.
 */
#pragma once
#include "world/society.h"

/* Adds a row for today to the shock table, for the caller to fill in. */
static inline Row shock_record(World *world, ShockKind kind)
{
    Row row = table_add(&world->shock.rows);
    world->shock.day[row] = world_day(world);
    world->shock.kind[row] = (uint8_t)kind;
    return row;
}

/* Bell-shaped about 0 with a standard deviation of 1, and never beyond 3. */
static inline double shock_deviation(Luck *luck)
{
    double sum = 0;
    for (int draws = 0; draws < 3; draws++)
        sum += luck_between(luck, -1, 1);
    return sum;
}

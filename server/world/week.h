/* server/world/week.h
 *
 * What differs between the true clock and a shorter one: weekends, and how many trips fit in a day.
 */
#pragma once
#include "world/world.h"

enum {
    TRUE_DAY_TICKS = 172800,
};

static inline bool world_has_weekends(const World *world)
{
    return world->world.day_ticks[0] >= TRUE_DAY_TICKS &&
           world->rules->clock.days_per_year >= DAYS_OF_WEEK;
}

/* Of any day. Without weekends, each is the same as day 0. */
static inline Weekday weekday_of(const World *world, uint32_t day)
{
    return (
        Weekday)(((uint32_t)world->rules->week.first_day + (world_has_weekends(world) ? day : 0)) %
                 DAYS_OF_WEEK);
}

static inline Weekday world_weekday(const World *world)
{
    return weekday_of(world, world_day(world));
}

static inline bool world_is_weekend(const World *world)
{
    return world_has_weekends(world) && world_weekday(world) >= WEEKDAY_SATURDAY;
}

/* The share of a true day's trips, other than to work or school, that today has room for. */
static inline double world_optional_share(const World *world)
{
    return clamp((double)world->world.day_ticks[0] / TRUE_DAY_TICKS,
                 world->rules->days.short_day_share, 1);
}

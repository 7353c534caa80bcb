/* server/world/crises.h
 *
 * What a season's crisis asks of the systems, now and in the forecast.
 */
#pragma once
#include "world/world.h"

/* The running or last season, or NO_ROW in a sandbox. */
static inline Row season_row(const World *world)
{
    return world->season.rows.count ? table_next(&world->season.rows, 0) : NO_ROW;
}

/* NO_ROW unless one is running. */
static inline Row season_running(const World *world)
{
    Row row = season_row(world);
    return row != NO_ROW && world->season.state[row] == SEASON_RUNNING ? row : NO_ROW;
}

/* The crisis that is forecast or under way. */
static inline Crisis crisis_announced(const World *world)
{
    Row row = season_running(world);
    return row != NO_ROW && world_day(world) <= world->season.crisis_last_day[row]
               ? world->season.crisis[row]
               : CRISIS_NONE;
}

/* How many days of food households lay in beyond the usual. */
static inline double hoard_days(const World *world)
{
    return world->world.crisis[0] == CRISIS_STRIKE ? world->rules->crisis.hoard_days : 0;
}

/* The share of their shifts for which those who make food are out on strike. */
static inline double walkout_share(const World *world)
{
    const CrisisRules *rules = &world->rules->crisis;
    return world->world.crisis[0] == CRISIS_STRIKE && season_running(world) != NO_ROW &&
                   world_day(world) < world->season.crisis_day[season_running(world)] +
                                          (uint32_t)rules->walkout_days
               ? rules->walkout_share
               : 0;
}

/* How many newcomers an influx has yet to bring, within so many midnights. */
static inline double influx_due(const World *world, double midnights)
{
    if (crisis_announced(world) != CRISIS_INFLUX)
        return 0;
    const SeasonTable *season = &world->season;
    Row row = season_running(world);
    double first = season->crisis_day[row], today = world_day(world),
           days = least(world->rules->crisis.influx_days, season->crisis_last_day[row] + 1 - first);
    return world->rules->crisis.influx_share * season->population[row] / days *
           most(least(first + days, today + midnights) - most(first, today), 0);
}

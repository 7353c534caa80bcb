/* server/world/records.h
 *
 * Finding the rows in which journeys and traffic are summed.
 */
#pragma once
#include "world/world.h"

enum {
    DAY_HOURS = 24
};

typedef struct {
    uint32_t day;
    uint8_t hour;
} Hour;

/* The hour in which things are now counted. Midnight's own tick is the new day's. */
static inline Hour counting_hour(const World *world)
{
    uint32_t hour = world_minute(world) / 60;
    return (Hour){world_day(world) + hour / DAY_HOURS, (uint8_t)(hour % DAY_HOURS)};
}

void records_open(World *world);
bool records_check(const World *world, Error *error);

static inline uint64_t journey_sum_key(Id district, Purpose purpose, Mode mode)
{
    return map_key(district, (uint32_t)purpose << 8 | mode);
}

static inline Leg link_traffic_leg(const World *world, Row row)
{
    Leg link = (Leg)world->link_traffic.link[row];
    return world->link_traffic.direction[row] == DIRECTION_FORWARD ? link : -link;
}

/* NO_ROW if nothing has driven that way in the last day. */
static inline Row link_traffic_of(const World *world, Leg leg)
{
    return table_find(&world->link_traffic.rows, map_get(&world->link_traffic_ids, (uint32_t)leg));
}

/* The motor vehicles that drove a leg in each of the last finished hours, by the hour of the day.
 * At midnight these are the day's. */
const int32_t *leg_hours(const World *world, Leg leg);
/* Their sum. */
int64_t leg_volume(const World *world, Leg leg);

static inline int64_t link_volume(const World *world, Id link)
{
    return leg_volume(world, (Leg)link) + leg_volume(world, -(Leg)link);
}

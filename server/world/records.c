#include "world/records.h"
#include "world/check.h"

static uint64_t sum_key_of(const World *world, Row row)
{
    const JourneyTodayTable *sum = &world->journey_today;
    return journey_sum_key(sum->district[row], sum->purpose[row], sum->mode[row]);
}

void records_open(World *world)
{
    FOR_ROWS (row, &world->journey_today)
        map_set(&world->journey_sum_ids, sum_key_of(world, row), world->journey_today.rows.id[row]);
    FOR_ROWS (row, &world->link_traffic)
        map_set(&world->link_traffic_ids, (uint32_t)link_traffic_leg(world, row),
                world->link_traffic.rows.id[row]);
}

static const char *sum_fault(const World *world, Row row, Map *seen)
{
    return map_add(seen, sum_key_of(world, row)) ? NULL : "repeats a district, purpose and mode";
}

static const char *traffic_fault(const World *world, Row row, Map *seen)
{
    if (world->link_traffic.hours[row].size != DAY_HOURS * sizeof(int32_t))
        return "does not have 24 hours";
    return map_add(seen, (uint32_t)link_traffic_leg(world, row)) ? NULL
                                                                 : "repeats a link and direction";
}

bool records_check(const World *world, Error *error)
{
    return check_rows(world, &world->journey_today.rows, sum_fault, error) &&
           check_rows(world, &world->link_traffic.rows, traffic_fault, error);
}

const int32_t *leg_hours(const World *world, Leg leg)
{
    static const int32_t none[DAY_HOURS];
    Row row = link_traffic_of(world, leg);
    return row == NO_ROW ? none
                         : table_span(&world->link_traffic.rows, world->link_traffic.hours[row]);
}

int64_t leg_volume(const World *world, Leg leg)
{
    const int32_t *hours = leg_hours(world, leg);
    int64_t sum = 0;
    for (int hour = 0; hour < DAY_HOURS; hour++)
        sum += hours[hour];
    return sum;
}

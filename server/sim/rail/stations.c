#include "sim/rail/stations.h"
#include "world/great_works.h"

/* With a train each way every half hour, a station has half of its full worth. */
#define HALF_WORTH_CALLS_PER_HOUR 4.0

void station_count_call(World *world, Point stop)
{
    Row station = station_near(world, stop, STATION_REACH_M);
    if (station != NO_ROW)
        world->station.calls_today[station]++;
}

void stations_keep_time(World *world)
{
    StationTable *station = &world->station;
    if (world->world.day_tick[0] != 1)
        return;
    FOR_ROWS (row, station) {
        station->calls_per_hour[row] =
            least(station->calls_today[row] * 3600.0 / (world->world.day_ticks[0] * TICK_S), 1e6);
        station->calls_today[row] = 0;
    }
}

double station_worth(const World *world, Row station)
{
    double calls = world->station.calls_per_hour[station];
    Row district = district_at(world, station_point(world, station));
    double gain = work_is_open(world, WORK_STATION) ? work_rules(world, WORK_STATION)->gain *
                                                          world->district.station_cover[district]
                                                    : 0;
    return world->rules->rail.station_worth * (1 + gain) * calls /
           (calls + HALF_WORTH_CALLS_PER_HOUR);
}

bool station_is_at_hand(const World *world, Point point)
{
    FOR_ROWS (row, &world->station) {
        if (world->station.calls_per_hour[row] > 0 &&
            point_distance(station_point(world, row), point) <= STATION_WALK_M)
            return true;
    }
    return false;
}

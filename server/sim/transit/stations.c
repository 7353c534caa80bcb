#include "sim/transit/stations.h"
#include "world/transit.h"

bool line_calls_at_station(const World *world, Row line, Row station)
{
    if (world->line.mode[line] == TRANSIT_BUS || world->line.mode[line] == TRANSIT_FERRY)
        return false;
    FOR_ROWS (course, &world->course) {
        if (course_line(world, course) != line || world->course.guideway[course] != GUIDEWAY_TRACK)
            continue;
        FOR_CALLS(call, world, course)
        {
            if (station_near(world, call_point(world, call), STATION_REACH_M) == station)
                return true;
        }
    }
    return false;
}

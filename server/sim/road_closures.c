#include "sim/road_closures.h"
#include "sim/land/reach.h"
#include "sim/roads/cut_offs.h"
#include "sim/roads/edit.h"
#include "sim/traffic/lanes.h"
#include "world/closures.h"

void road_closures_advance(World *world)
{
    bool minute_begins =
        (uint64_t)world->world.day_tick[0] * DAY_MINUTES % world->world.day_ticks[0] < DAY_MINUTES;
    if (!minute_begins || !closures_are_due(world))
        return;
    Reachability before = reachability_find(world, NULL);
    RoadWorks works = road_works_begin(world);
    Map traffic = traffic_by_link(world, &works);
    closures_enforce(world, &traffic);
    map_free(&traffic);
    road_works_end(world, &works);
    cut_offs_update(world, &before, 0);
    reach_update(world, 0);
    lanes_occupy(world);
}

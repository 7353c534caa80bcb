#include "command/rail_warning.h"
#include "sim/rail/way.h"
#include "sim/transit/carriers.h"
#include "world/transit.h"
#include <stdio.h>

static bool runs_on_tracks(const World *world, Row course, const Map *tracks)
{
    PointList stops = {0};
    FOR_CALLS(call, world, course)
    vec_push(&stops, call_point(world, call));
    RailWay way;
    rail_way_find(world, train_kind_of(world->line.mode[course_line(world, course)]),
                  points_of(&stops), NULL, &way, &(Error){""});
    bool over = false;
    FOR_EACH (leg, &way.legs)
        over = over || map_get(tracks, (uint64_t)abs(*leg));
    rail_way_free(&way);
    vec_free(&stops);
    return over;
}

static bool runs_on_chains(const World *world, Row course, const Map *chains)
{
    FOR_CALLS(call, world, course)
    {
        Route route = table_route(&world->course_stop.rows, world->course_stop.route[call]);
        FOR_EACH (key, &route) {
            uint32_t road = network_road(world, *key);
            if (road != NO_INDEX && map_get(chains, world->network.roads.items[road].chain))
                return true;
        }
    }
    return false;
}

void warn_of_lines_over(const World *world, Guideway guideway, const Map *ways, Outcome *outcome)
{
    Map lines = {0};
    const char *first = NULL;
    FOR_ROWS (course, &world->course) {
        Row line = course_line(world, course);
        if (world->course.guideway[course] != guideway || map_get(&lines, line))
            continue;
        if (guideway == GUIDEWAY_TRACK
                ? runs_on_tracks(world, course, ways)
                : world->line.mode[line] == TRANSIT_TRAM && runs_on_chains(world, course, ways)) {
            map_add(&lines, line);
            first = first ? first : text_of(world, line, name, line);
        }
    }
    if (lines.count == 1)
        snprintf(outcome->warning, sizeof outcome->warning, "; cuts the way of %.100s", first);
    else if (lines.count)
        snprintf(outcome->warning, sizeof outcome->warning,
                 "; cuts the way of %zu lines, among them %.100s", lines.count, first);
    map_free(&lines);
}

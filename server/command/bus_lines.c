/* Bus lines that go round a ring of stops. */
#include "command/lines.h"
#include "sim/transit/loops.h"
#include "sim/transit/stop_sites.h"

static bool goes_round(const World *world, Row course, Points stops)
{
    size_t seen = 0;
    FOR_CALLS(call, world, course)
    {
        Point asked = stop_beside_street(world, VEHICLE_BUS, stops.items[seen++ % stops.count]);
        if (point_distance(asked, call_point(world, call)) > 0.05)
            return false;
    }
    return seen == stops.count + 1;
}

/* The line that has just these stops and buses, or NO_ROW. */
static Row line_like(const World *world, const BuildBusLineCommand *command)
{
    FOR_ROWS (course, &world->course) {
        Row line = course_line(world, course);
        if (world->line.mode[line] == TRANSIT_BUS && world->line.vehicles[line] == command->buses &&
            goes_round(world, course, points_of(&command->stops)))
            return line;
    }
    return NO_ROW;
}

bool check_build_bus_line(const World *world, const BuildBusLineCommand *command, Outcome *outcome)
{
    Row same = line_like(world, command);
    if (same != NO_ROW)
        return outcome_unchanged(outcome, "%.150s has those stops and buses already",
                                 text_of(world, line, name, same));
    if (!lines_have_room(world, &outcome->error))
        return false;
    uint32_t headway_s;
    outcome->cost = line_cost(world, TRANSIT_BUS, (uint32_t)command->buses, command->stops.count);
    return loop_check(world, points_of(&command->stops), (uint32_t)command->buses, &headway_s,
                      &outcome->error) &&
           outcome_accept(outcome, "%zu stops, with a bus every %u s", command->stops.count,
                          headway_s);
}

void apply_build_bus_line(const Scene *scene, const BuildBusLineCommand *command)
{
    loop_open(scene->world, command->name, points_of(&command->stops), (uint32_t)command->buses);
}

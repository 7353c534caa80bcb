/* Bus lines that go round a ring of stops. */
#include "command/handlers.h"
#include "sim/transit/loops.h"
#include "sim/travel/line_closing.h"

enum {
    LINES_MAX = 2000
};

static bool goes_round(const World *world, Row course, Points stops)
{
    size_t seen = 0;
    FOR_CALLS(call, world, course)
    {
        Point asked = loop_stop_point(world, stops.items[seen++ % stops.count]);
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
    if (world->line.rows.count >= LINES_MAX)
        return error_set(&outcome->error, "the town has reached its limit of %d lines", LINES_MAX);
    uint32_t headway_s;
    outcome->cost.labour_days =
        (double)command->buses * world->rules->price.bus_labour_days +
        (double)command->stops.count * world->rules->price.signs_labour_days;
    return loop_check(world, points_of(&command->stops), (uint32_t)command->buses, &headway_s,
                      &outcome->error) &&
           outcome_accept(outcome, "%zu stops, with a bus every %u s", command->stops.count,
                          headway_s);
}

void apply_build_bus_line(const Scene *scene, const BuildBusLineCommand *command)
{
    loop_open(scene->world, command->name, points_of(&command->stops), (uint32_t)command->buses);
}

bool check_remove_bus_line(const World *world, const RemoveBusLineCommand *command,
                           Outcome *outcome)
{
    return outcome_accept(outcome, "closes %.150s",
                          text_of(world, line, name, row_of(world, line, command->line)));
}

void apply_remove_bus_line(const Scene *scene, const RemoveBusLineCommand *command)
{
    line_close(scene->world, row_of(scene->world, line, command->line));
}

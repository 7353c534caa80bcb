#include "command/deeds.h"
#include "sim/roads/course.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"
#include "sim/roads/strip.h"
#include <string.h>

/* However short and narrow, each link that a road makes costs as much as this area of road. */
#define LINK_LEAST_M2 40.0

/* The lanes of the class's plain one-way style, or 0 if the road has a style with a name. */
static int plain_oneway_lanes(const World *world, const BuildRoadCommand *command)
{
    return command->oneway && !*command->style ? world->rules->road[command->kind].lanes : 0;
}

static const char *style_asked(const BuildRoadCommand *command)
{
    return *command->style ? command->style : enum_road_kind.values[command->kind];
}

static bool plan_road(const World *world, const BuildRoadCommand *command, Course *course,
                      Error *error)
{
    *course = (Course){0};
    if (command->kind == ROAD_FERRY)
        return error_set(error, "a ferry comes only from a map; build a bridge or a tunnel");
    if (command->bridge && command->tunnel)
        return error_set(error, "it cannot be both a bridge and a tunnel");
    Id style;
    if (!find_style(world, style_asked(command), &style, error))
        return false;
    int lanes = plain_oneway_lanes(world, command);
    double width_m = lanes ? style_layout_for(world, command->kind, lanes, 0).width_m
                           : style_layout(world, style)->width_m;
    double asked_m = (double)command->right_of_way_m;
    if (asked_m > 0 && asked_m < width_m)
        return error_set(error, "the road itself is %g m wide", width_m);
    Sketch sketch = {
        .drawn = {command->points.items, command->points.count},
        .bridge = command->bridge,
        .tunnel = command->tunnel,
        .for_motors = style_layout(world, style)->up.users & ACCESS_MOTOR,
        .needed_m = most(asked_m, width_m),
        .wanted_m = asked_m > 0 ? asked_m : width_m + world->rules->road[command->kind].reserve_m,
    };
    bool ok = course_plan(world, &sketch, course, error);
    course->width_m = width_m;
    TrackLevel level = command->tunnel   ? TRACK_TUNNEL
                       : command->bridge ? TRACK_BRIDGE
                                         : TRACK_GROUND;
    for (size_t i = 1; ok && i < course->waypoints.count; i++) {
        Segment line = {course->waypoints.items[i - 1].at, course->waypoints.items[i].at};
        ok = track_beside(world, line, width_m, level) == NO_ROW ||
             error_set(error, "it runs along a railway; cross that, or keep further from it");
    }
    return ok;
}

/* Sent again, the same points may snap to the first road, and make a second one beside it. */
static bool check_is_new(const World *world, const BuildRoadCommand *command, Outcome *outcome)
{
    Row last = deed_before(world, outcome->player, world->deed.rows.end);
    char *args = command_to_json(&(Command){COMMAND_build_road, .as.build_road = *command});
    bool again = last != NO_ROW && strcmp(text_of(world, deed, args, last), args) == 0;
    free(args);
    if (!again)
        return true;
    FOR_ROWS (link, &world->link) {
        if (world->link.deed[link] == world->deed.rows.id[last])
            return error_set(&outcome->error, "you have just built that road, as link %u",
                             world->link.rows.id[link]);
    }
    return true;
}

bool check_build_road(const World *world, const BuildRoadCommand *command, Outcome *outcome)
{
    Course course;
    bool ok = plan_road(world, command, &course, &outcome->error) &&
              check_is_new(world, command, outcome);
    int joins = course_junctions(&course), links = -1;
    FOR_EACH (waypoint, &course.waypoints)
        links += waypoint->link ? 2 : 1;
    vec_free(&course.waypoints);
    if (!ok)
        return false;

    outcome->cost = road_cost(world, most(course.length_m, links * LINK_LEAST_M2 / course.width_m),
                              course.width_m, command->bridge || command->tunnel);
    Text summary = {0};
    text_append(&summary, "%.0f m of %s", course.length_m, enum_road_kind.values[command->kind]);
    if (joins == 0)
        text_append(&summary, ", joined to no other road");
    else
        text_append(&summary, " with %d junction%s", joins, joins == 1 ? "" : "s");
    if (course.passed)
        text_append(&summary, ", passing %s %d other way%s", command->bridge ? "over" : "under",
                    course.passed, course.passed == 1 ? "" : "s");
    outcome_accept(outcome, "%s, in a right of way of %g m", summary.items, course.right_of_way_m);
    vec_free(&summary);
    return true;
}

void apply_build_road(const Scene *scene, const BuildRoadCommand *command)
{
    World *world = scene->world;
    Course course;
    Error error;
    bool ok = plan_road(world, command, &course, &error);
    assert(ok);
    int lanes = plain_oneway_lanes(world, command);
    LinkPlan plan = {
        .kind = command->kind,
        .style = lanes ? style_for(world, command->kind, lanes, 0)
                       : style_named(world, style_asked(command)),
        .oneway = command->oneway,
        .right_of_way_m = course.right_of_way_m,
        .speed_limit_kmh = (uint8_t)world->rules->road[command->kind].speed_limit_kmh,
        .bridge = command->bridge,
        .tunnel = command->tunnel,
        .layer = (int8_t)course.layer,
        .name = command->name,
        .deed = scene->deed,
    };
    RoadWorks works = road_works_begin(world);
    course_build(world, &course, &plan);
    road_works_end(world, &works);
    vec_free(&course.waypoints);
}

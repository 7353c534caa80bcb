#include "command/deeds.h"
#include "sim/roads/course.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"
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
        .needed_m = most(asked_m, width_m),
        .wanted_m = asked_m > 0 ? asked_m : width_m + world->rules->road[command->kind].reserve_m,
    };
    bool ok = course_plan(world, &sketch, course, error);
    course->width_m = width_m;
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
                              course.width_m, command->bridge);
    const char *kind = enum_road_kind.values[command->kind];
    if (joins == 0)
        return outcome_accept(outcome,
                              "%.0f m of %s, joined to no other road, in a right of way of %g m",
                              course.length_m, kind, course.right_of_way_m);
    return outcome_accept(outcome, "%.0f m of %s with %d junction%s, in a right of way of %g m",
                          course.length_m, kind, joins, joins == 1 ? "" : "s",
                          course.right_of_way_m);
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
        .name = command->name,
        .deed = scene->deed,
    };
    RoadWorks works = road_works_begin(world);
    course_build(world, &course, &plan);
    road_works_end(world, &works);
    vec_free(&course.waypoints);
}

bool check_demolish_road(const World *world, const DemolishRoadCommand *command, Outcome *outcome)
{
    Row link = row_of(world, link, command->link);
    outcome->cost.labour_days =
        road_cost(world, world->link.length_m[link], link_width_m(world, link), false).labour_days /
        10;
    return outcome_accept(outcome, "%.0f m of %s", world->link.length_m[link],
                          enum_road_kind.values[world->link.kind[link]]);
}

void apply_demolish_road(const Scene *scene, const DemolishRoadCommand *command)
{
    RoadWorks works = road_works_begin(scene->world);
    road_demolish(scene->world, (Id)command->link);
    road_works_end(scene->world, &works);
}

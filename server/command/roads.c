#include "command/handlers.h"
#include "sim/roads/course.h"
#include "sim/roads/edit.h"
#include "sim/roads/reseat.h"

static bool plan_road(const World *world, const BuildRoadCommand *command, LinkPlan *plan,
                      Course *course, Error *error)
{
    const RoadRules *rules = &world->rules->road[command->kind];
    Id style = style_named(world, enum_road_kind.values[command->kind]);
    *plan = (LinkPlan){.kind = command->kind,
                       .style = style,
                       .oneway = command->oneway,
                       .right_of_way_m = style_layout(world, style)->width_m + rules->reserve_m,
                       .speed_limit_kmh = (uint8_t)rules->speed_limit_kmh};
    plan->bridge = command->bridge;
    plan->name = command->name;
    return course_plan(world, (Points){command->points.items, command->points.count}, plan, course,
                       error);
}

bool check_build_road(const World *world, const BuildRoadCommand *command, Outcome *outcome)
{
    LinkPlan plan;
    Course course;
    bool ok = plan_road(world, command, &plan, &course, &outcome->error);
    int joins = 0;
    FOR_EACH (waypoint, &course.waypoints)
        joins += waypoint->node || waypoint->link;
    vec_free(&course.waypoints);
    if (!ok)
        return false;

    const char *kind = enum_road_kind.values[command->kind];
    if (joins == 0)
        return outcome_accept(outcome, "%.0f m of %s, joined to no other road", course.length_m,
                              kind);
    return outcome_accept(outcome, "%.0f m of %s with %d junction%s", course.length_m, kind, joins,
                          joins == 1 ? "" : "s");
}

void apply_build_road(const Scene *scene, const BuildRoadCommand *command)
{
    LinkPlan plan;
    Course course;
    Error error;
    bool ok = plan_road(scene->world, command, &plan, &course, &error);
    assert(ok);
    RoadWorks works = road_works_begin(scene->world);
    course_build(scene->world, &course, &plan);
    road_works_end(scene->world, &works);
    vec_free(&course.waypoints);
}

bool check_demolish_road(const World *world, const DemolishRoadCommand *command, Outcome *outcome)
{
    Row link = table_find(&world->link.rows, (Id)command->link);
    if (link == NO_ROW)
        return error_set(&outcome->error, "there is no link %u", (Id)command->link);
    return outcome_accept(outcome, "%.0f m of %s", world->link.length_m[link],
                          enum_road_kind.values[world->link.kind[link]]);
}

void apply_demolish_road(const Scene *scene, const DemolishRoadCommand *command)
{
    RoadWorks works = road_works_begin(scene->world);
    road_demolish(scene->world, (Id)command->link);
    road_works_end(scene->world, &works);
}

#include "sim/transit/course_line.h"
#include "sim/rail/trains.h"
#include "sim/transit/carriers.h"
#include "sim/transit/ways.h"
#include "world/roads.h"

static void go_to(PointList *line, Point at)
{
    if (!line->count || point_distance(line->items[line->count - 1], at) > 0.01)
        vec_push(line, at);
}

static const Step *road_step(const World *world, const Road *road, uint32_t index)
{
    const Chain *chain = &world->network.chains.items[road->chain];
    return &world->network.steps.items[chain->first_step +
                                       (road->backward ? chain->step_count - 1 - index : index)];
}

static Segment road_segment(const World *world, const Road *road, uint32_t index)
{
    const Step *step = road_step(world, road, index);
    Segment segment = link_segment(world, step->link);
    return (step->leg > 0) == road->backward ? (Segment){segment.b, segment.a} : segment;
}

static uint32_t step_count(const World *world, const Road *road)
{
    return world->network.chains.items[road->chain].step_count;
}

/* Which of the road's links a call halts on. */
static uint32_t halting_step(const World *world, const Road *road, Row call)
{
    uint32_t best = 0;
    double best_m = INFINITY;
    for (uint32_t i = 0; i < step_count(world, road); i++) {
        if (leg_link(road_step(world, road, i)->leg) ==
            leg_link((Leg)world->course_stop.link[call]))
            return i;
        double off_m = segment_distance(road_segment(world, road, i), call_point(world, call));
        best = off_m < best_m ? i : best;
        best_m = least(best_m, off_m);
    }
    return best;
}

static void go_to_halt(const World *world, const Road *road, uint32_t step, Row call,
                       PointList *line)
{
    Segment segment = road_segment(world, road, step);
    go_to(line, segment_at(segment, segment_nearest(segment, call_point(world, call))));
}

static bool trace_street(const World *world, Row call, Row next, PointList *line)
{
    Route route = table_route(&world->course_stop.rows, world->course_stop.route[call]);
    for (size_t i = 0; i < route.count; i++) {
        uint32_t index = network_road(world, route.items[i]);
        if (index == NO_INDEX)
            return false;
        const Road *road = &world->network.roads.items[index];
        bool is_last = i + 1 == route.count;
        uint32_t first = i ? 0 : halting_step(world, road, call);
        uint32_t end = is_last ? halting_step(world, road, next) : step_count(world, road);
        if (i)
            go_to(line, road_segment(world, road, 0).a);
        else
            go_to_halt(world, road, first, call, line);
        for (uint32_t step = first; step < end; step++)
            go_to(line, road_segment(world, road, step).b);
        if (is_last)
            go_to_halt(world, road, end, next, line);
    }
    return route.count > 0;
}

static void trace_water(const World *world, Row call, PointList *line)
{
    Point ends[2];
    Points path = call_ferry_path(world, call, ends);
    FOR_EACH (point, &path)
        go_to(line, *point);
}

static bool trace_track(const World *world, Row course, PointList *line)
{
    PointList stops = {0};
    FOR_CALLS(call, world, course)
    vec_push(&stops, call_point(world, call));
    RailPlan plan = {0};
    Error error;
    bool found = train_plan(world, train_kind_of(world->line.mode[course_line(world, course)]),
                            points_of(&stops), &plan, &error);
    FOR_EACH (point, &plan.line)
        go_to(line, *point);
    rail_plan_free(&plan);
    vec_free(&stops);
    return found;
}

bool course_trace(const World *world, Row course, PointList *line)
{
    if (world->course.guideway[course] == GUIDEWAY_TRACK)
        return trace_track(world, course, line);
    FOR_CALLS(call, world, course)
    {
        Row next = call_after(world, call);
        if (next == NO_ROW)
            break;
        if (world->course.guideway[course] == GUIDEWAY_WATER)
            trace_water(world, call, line);
        else if (!trace_street(world, call, next, line))
            return false;
    }
    return true;
}

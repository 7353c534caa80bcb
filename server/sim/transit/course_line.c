#include "sim/transit/course_line.h"
#include "sim/rail/trains.h"
#include "sim/transit/carriers.h"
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

typedef struct {
    Point stop;
    Leg link;
} Halt;

static Halt halt_of(const World *world, Row call)
{
    return (Halt){call_point(world, call), (Leg)world->course_stop.link[call]};
}

/* Which of the road's links it is on. */
static uint32_t halting_step(const World *world, const Road *road, Halt halt)
{
    uint32_t best = 0;
    double best_m = INFINITY;
    for (uint32_t i = 0; i < step_count(world, road); i++) {
        if (leg_link(road_step(world, road, i)->leg) == leg_link(halt.link))
            return i;
        double off_m = segment_distance(road_segment(world, road, i), halt.stop);
        best = off_m < best_m ? i : best;
        best_m = least(best_m, off_m);
    }
    return best;
}

static void go_to_halt(const World *world, const Road *road, uint32_t step, Halt halt,
                       PointList *line)
{
    Segment segment = road_segment(world, road, step);
    go_to(line, segment_at(segment, segment_nearest(segment, halt.stop)));
}

static bool trace_street(const World *world, Route route, Halt from, Halt to, PointList *line)
{
    for (size_t i = 0; i < route.count; i++) {
        uint32_t index = network_road(world, route.items[i]);
        if (index == NO_INDEX)
            return false;
        const Road *road = &world->network.roads.items[index];
        bool is_last = i + 1 == route.count;
        uint32_t first = i ? 0 : halting_step(world, road, from);
        uint32_t end = is_last ? halting_step(world, road, to) : step_count(world, road);
        if (i)
            go_to(line, road_segment(world, road, 0).a);
        else
            go_to_halt(world, road, first, from, line);
        for (uint32_t step = first; step < end; step++)
            go_to(line, road_segment(world, road, step).b);
        if (is_last)
            go_to_halt(world, road, end, to, line);
    }
    return route.count > 0;
}

static void follow(PointList *line, Points path)
{
    FOR_EACH (point, &path)
        go_to(line, *point);
}

static bool trace_track(const World *world, TransitMode mode, Points stops, PointList *line)
{
    RailPlan plan = {0};
    bool found = train_plan(world, train_kind_of(mode), stops, &plan, &(Error){""});
    follow(line, points_of(&plan.line));
    rail_plan_free(&plan);
    return found;
}

bool call_trace(const World *world, Row call, PointList *line)
{
    Row next = call_after(world, call);
    Point ends[2] = {call_point(world, call), call_point(world, next)};
    Guideway guideway = world->course.guideway[call_course(world, call)];
    if (guideway == GUIDEWAY_TRACK)
        return trace_track(world, world->line.mode[call_line(world, call)], (Points){ends, 2},
                           line);
    if (guideway == GUIDEWAY_STREET)
        return trace_street(world,
                            table_route(&world->course_stop.rows, world->course_stop.route[call]),
                            halt_of(world, call), halt_of(world, next), line);
    follow(line, call_ferry_path(world, call, ends));
    return true;
}

bool course_trace(const World *world, Row course, PointList *line)
{
    bool found = true, on_track = world->course.guideway[course] == GUIDEWAY_TRACK;
    PointList stops = {0};
    FOR_CALLS(call, world, course)
    {
        if (on_track)
            vec_push(&stops, call_point(world, call));
        else if (found && world->course_stop.next_call[call])
            found = call_trace(world, call, line);
    }
    if (on_track)
        found = trace_track(world, world->line.mode[course_line(world, course)], points_of(&stops),
                            line);
    vec_free(&stops);
    return found;
}

void draft_trace(const World *world, TransitMode mode, Guideway guideway, Points stops,
                 const CourseDraft *draft, PointList *line)
{
    if (guideway == GUIDEWAY_TRACK) {
        trace_track(world, mode, stops, line);
        return;
    }
    for (size_t i = 0; i + 1 < draft->count; i++) {
        const NewCall *call = &draft->items[i];
        if (guideway == GUIDEWAY_WATER)
            follow(line, call->path);
        else
            trace_street(world, call->route, (Halt){stops.items[i], call->link},
                         (Halt){stops.items[i + 1], call[1].link}, line);
    }
}
